// Ordering the two would silence these, and leave the result wrong.
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages --implicit-check-not=fix:

__global__ void overlapping(float *out) {
  extern __shared__ char parts[];
  reinterpret_cast<float *>(parts)[threadIdx.x] = out[threadIdx.x];
  reinterpret_cast<int *>(parts + 64)[threadIdx.x] = threadIdx.x;
  // CHECK: :[[@LINE-1]]:{{.*}} [cuda-shared-race]
}

__global__ void shortStride(float *sums, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
    sums[i] += 1;
  // CHECK: :[[@LINE-1]]:{{.*}} [cuda-global-race]
}

__global__ void fill(float *scratch, float value) { scratch[threadIdx.x] = value; }

void run(float *data) {
  overlapping<<<1, 64, 512>>>(data);
  shortStride<<<2, 64>>>(data, 256);
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i) {
    cudaStreamCreate(&streams[i]);
    fill<<<1, 64, 0, streams[i]>>>(data, i);
    // CHECK: :[[@LINE-1]]:{{.*}} [cuda-stream-race]
  }
}
