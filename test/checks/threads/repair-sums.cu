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
long long place(int z, int y, int x, int n) { return ((z * n + y) * n + x) * n; }
long long mixed(int y, int x, int n) { return (x + y * n) * n; }

int main(int arguments, char **) {
  int *device, sums[2];
  cudaMalloc(&device, sizeof sums);
  cudaMemset(device, 0, sizeof sums);
  count<<<4, 64>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::printf("%d %d\n", sums[0], sums[1]);
  std::printf("%lld\n", cells(100000 * arguments, 100000));
  std::printf("%lld %lld\n", place(arguments, 2, 3, 100000 * arguments), mixed(100000, 1, 100000 * arguments));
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
long long place(int z, int y, int x, int n) { return ((static_cast<long long>(z) * n + y) * n + x) * n; }
long long mixed(int y, int x, int n) { return (static_cast<long long>(x) + static_cast<long long>(y) * n) * n; }

int main(int arguments, char **) {
  int *device, sums[2];
  cudaMalloc(&device, sizeof sums);
  cudaMemset(device, 0, sizeof sums);
  count<<<4, 64>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::printf("%d %d\n", sums[0], sums[1]);
  std::printf("%lld\n", cells(100000 * arguments, 100000));
  std::printf("%lld %lld\n", place(arguments, 2, 3, 100000 * arguments), mixed(100000, 1, 100000 * arguments));
}
//--- output.txt
256 128
10000000000
1000020000300000 1000000000100000
