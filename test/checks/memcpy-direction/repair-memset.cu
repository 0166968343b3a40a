// The '&' goes and the size stays, also in a loop.
// RUN: %repair --checks=%careless --unsafe-fixes
//--- main.cu
#include <cstdio>

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total, seen = 0;
  cudaMalloc(&total, sizeof(int));
  for (int round = 0; round < 2; ++round) {
    cudaMemset(&total, 0, sizeof(int));
    count<<<1, 4>>>(total);
  }
  cudaMemcpy(&seen, total, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", seen);
}
//--- fixed/main.cu
#include <cstdio>

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  int *total, seen = 0;
  cudaMalloc(&total, sizeof(int));
  for (int round = 0; round < 2; ++round) {
    cudaMemset(total, 0, sizeof(int));
    count<<<1, 4>>>(total);
  }
  cudaMemcpy(&seen, total, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", seen);
}
//--- output.txt
4
