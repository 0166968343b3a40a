// RUN: %repair
//--- main.cu
#include <cstdio>

// Holds the second warp back, so that the first gets ahead of it.
__device__ void dawdle() {
  if (threadIdx.x >= 32)
    for (long long start = clock64(); clock64() - start < 1000000;) {}
}

__global__ void reverse(int *out) {
  __shared__ int tile[64];
  dawdle();
  tile[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void inTurns(int *out) {
  __shared__ int tile[64];
  int sum = 0;
  for (int turn = 0; turn < 4; ++turn) {
    tile[threadIdx.x] = threadIdx.x < 32 ? turn - 1 : 1;
    __syncthreads();
    dawdle();
    sum += tile[63 - threadIdx.x];
  }
  out[threadIdx.x] = sum;
}

void show(const int *device) {
  int all[64];
  cudaMemcpy(all, device, sizeof all, cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", all[0], all[63]);
}

int main() {
  int *device;
  cudaMalloc(&device, 64 * sizeof(int));
  reverse<<<1, 64>>>(device);
  show(device);
  inTurns<<<1, 64>>>(device);
  show(device);
  cudaFree(device);
}
//--- fixed/main.cu
#include <cstdio>

// Holds the second warp back, so that the first gets ahead of it.
__device__ void dawdle() {
  if (threadIdx.x >= 32)
    for (long long start = clock64(); clock64() - start < 1000000;) {}
}

__global__ void reverse(int *out) {
  __shared__ int tile[64];
  dawdle();
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void inTurns(int *out) {
  __shared__ int tile[64];
  int sum = 0;
  for (int turn = 0; turn < 4; ++turn) {
    tile[threadIdx.x] = threadIdx.x < 32 ? turn - 1 : 1;
    __syncthreads();
    dawdle();
    sum += tile[63 - threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}

void show(const int *device) {
  int all[64];
  cudaMemcpy(all, device, sizeof all, cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", all[0], all[63]);
}

int main() {
  int *device;
  cudaMalloc(&device, 64 * sizeof(int));
  reverse<<<1, 64>>>(device);
  show(device);
  inTurns<<<1, 64>>>(device);
  show(device);
  cudaFree(device);
}
//--- output.txt
63 0
4 2
