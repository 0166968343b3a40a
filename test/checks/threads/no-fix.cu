// RUN: %refuses
// A barrier that only some threads come to may hang, so none is added there.

__global__ void underTest(float *p) {
  __shared__ float tile[64];
  if (threadIdx.x < 40) {
    tile[threadIdx.x] = p[threadIdx.x];
    p[threadIdx.x] = tile[39 - threadIdx.x];
    // CHECK: :[[@LINE-1]]:22: warning: {{.*}} [cuda-shared-race]
    // CHECK: note: put a barrier between the two, at a place that all threads come to
  }
  p[threadIdx.x] += 1;
}

__global__ void unevenTurns(float *p) {
  __shared__ float tile[64];
  for (int i = threadIdx.x; i < 100; i += 64) {
    tile[threadIdx.x] = p[i];
    p[i] = tile[63 - threadIdx.x];
    // CHECK: :[[@LINE-1]]:12: warning: {{.*}} [cuda-shared-race]
    // CHECK: note: put a barrier between the two, at a place that all threads come to
  }
}

__device__ void exchange(float *tile, float *p) {
  tile[threadIdx.x] = p[threadIdx.x];
  p[threadIdx.x] = tile[39 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:20: warning: {{.*}} [cuda-shared-race]
  // CHECK: note: put a barrier between the two, at a place that all threads come to
}
__global__ void helperUnderTest(float *p) {
  __shared__ float tile[64];
  if (threadIdx.x < 40)
    exchange(tile, p);
  p[threadIdx.x] += 1;
}

// atomicAdd returns the old value.
__global__ void usesSum(int *sum, int *out) { out[threadIdx.x] = *sum += 1; }
// CHECK: :[[@LINE-1]]:66: warning: {{.*}} [cuda-global-race]
// CHECK: note: give each thread cells of its own

void launch(float *p, int *sum, int *out) {
  underTest<<<1, 64>>>(p);
  unevenTurns<<<1, 64>>>(p);
  helperUnderTest<<<1, 64>>>(p);
  usesSum<<<1, 64>>>(sum, out);
}
