// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
// Inline PTX and the preprocessor hide no more of a kernel than they must.
__global__ void logged(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x;
#ifdef VERBOSE
  printf("stored\n");
#endif
  out[threadIdx.x] = cells[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:22: warning: {{.*}} [cuda-shared-race]
}

__global__ void perArchitecture(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x;
#if LIBRARY_PTX_ARCH > 0
  __syncthreads();
#endif
  out[threadIdx.x] = cells[63 - threadIdx.x];
}

__global__ void computes(int *out) {
  __shared__ int cells[64];
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  cells[threadIdx.x] = lane;
  out[threadIdx.x] = cells[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:22: warning: {{.*}} [cuda-shared-race]
}

__global__ void waits(int *out) {
  __shared__ int cells[64], more[64];
  cells[threadIdx.x] = threadIdx.x;
  asm volatile("bar.sync 0;");
  out[threadIdx.x] = cells[63 - threadIdx.x];
  __syncthreads();
  more[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] += more[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:23: warning: {{.*}} [cuda-shared-race]
}

__global__ void stores(int *out, int *scratch) {
  __shared__ int cells[64];
  const unsigned address = __cvta_generic_to_shared(cells + threadIdx.x);
  asm volatile("st.shared.u32 [%0], 1;" ::"r"(address));
  asm volatile("st.global.u32 [%0], 1;" ::"l"(reinterpret_cast<size_t>(scratch + threadIdx.x)));
  __syncthreads();
  out[threadIdx.x] = cells[63 - threadIdx.x] + scratch[threadIdx.x];
}

void run(int *out) {
  int *scratch;
  cudaMalloc(&scratch, 64 * sizeof(int));
  logged<<<1, 64>>>(out);
  perArchitecture<<<1, 64>>>(out);
  computes<<<1, 64>>>(out);
  waits<<<1, 64>>>(out);
  stores<<<1, 64>>>(out, scratch);
  cudaFree(scratch);
}
