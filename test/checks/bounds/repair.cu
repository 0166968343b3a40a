// RUN: %repair --unsafe-fixes --checks=cuda-out-of-bounds,cuda-uninitialized-memory,cuda-memory-leak
//--- main.cu
#include <cstdio>
#define CHECKED(call) do { if ((call) != cudaSuccess) return 1; } while (0)

__global__ void total(float *sum) {
  extern __shared__ double parts[];
  parts[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(sum, (float)parts[blockDim.x - 1 - threadIdx.x]);
}

int run(int turns) {
  float *sum, result = 0;
  CHECKED(cudaMalloc(&sum, sizeof(float)));
  if (turns == 0)
    return 0;
  total<<<1, 64, 64>>>(sum);
  CHECKED(cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost));
  cudaFree(sum);
  cudaEvent_t done;
  cudaEventCreate(&done);
  CHECKED(cudaEventRecord(done));
  std::printf("%.0f\n", result);
  return 0;
}

int main() { return run(0) + run(1); }
//--- fixed/main.cu
#include <cstdio>
#define CHECKED(call) do { if ((call) != cudaSuccess) return 1; } while (0)

__global__ void total(float *sum) {
  extern __shared__ double parts[];
  parts[threadIdx.x] = threadIdx.x;
  __syncthreads();
  atomicAdd(sum, (float)parts[blockDim.x - 1 - threadIdx.x]);
}

int run(int turns) {
  float *sum, result = 0;
  CHECKED(cudaMalloc(&sum, sizeof(float)));
  cudaMemset(sum, 0, sizeof(float));
  if (turns == 0) {
    cudaFree(sum);
    return 0;
  }
  total<<<1, 64, 64 * sizeof(double)>>>(sum);
  CHECKED(cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost));
  cudaFree(sum);
  cudaEvent_t done;
  cudaEventCreate(&done);
  CHECKED(cudaEventRecord(done));
  std::printf("%.0f\n", result);
  cudaEventDestroy(done);
  return 0;
}

int main() { return run(0) + run(1); }
//--- output.txt
2016
