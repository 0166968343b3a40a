// RUN: %repair --unsafe-fixes --checks=cuda-index-overflow
//--- main.cu
#include <cstdio>

__global__ void count(int *sums) {
  __shared__ int inBlock;
  if (threadIdx.x == 0)
    inBlock = 0;
  __syncthreads();
  inBlock += 2;
  __syncthreads();
  *sums += 1;
  if (blockIdx.x == 0 && threadIdx.x == 0)
    sums[1] = inBlock;
}

long long cells(int rows, int width) { return rows * width; }

int main(int arguments, char **) {
  int *device, sums[2];
  cudaMalloc(&device, sizeof sums);
  cudaMemset(device, 0, sizeof sums);
  count<<<4, 64>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::printf("%d %d\n", sums[0], sums[1]);
  std::printf("%lld\n", cells(100000 * arguments, 100000));
}
//--- fixed/main.cu
#include <cstdio>

__global__ void count(int *sums) {
  __shared__ int inBlock;
  if (threadIdx.x == 0)
    inBlock = 0;
  __syncthreads();
  atomicAdd(&inBlock, 2);
  __syncthreads();
  atomicAdd(sums, 1);
  if (blockIdx.x == 0 && threadIdx.x == 0)
    sums[1] = inBlock;
}

long long cells(int rows, int width) { return static_cast<long long>(rows) * width; }

int main(int arguments, char **) {
  int *device, sums[2];
  cudaMalloc(&device, sizeof sums);
  cudaMemset(device, 0, sizeof sums);
  count<<<4, 64>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::printf("%d %d\n", sums[0], sums[1]);
  std::printf("%lld\n", cells(100000 * arguments, 100000));
}
//--- output.txt
256 128
10000000000
