// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int value) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = value;
}

int main() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *made, *copied, last = 0;
  cudaMalloc(&made, 32 * sizeof(int));
  cudaMalloc(&copied, 32 * sizeof(int));

  produce<<<1, 32, 0, stream>>>(made, 1);
  cudaMemcpyAsync(copied, made, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  std::printf("%d\n", thrust::reduce(thrust::device, copied, copied + 32));

  produce<<<1, 32, 0, stream>>>(made, 2);
  cudaMemcpyAsync(copied, made, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  cudaMemcpy(&last, copied + 31, sizeof last, cudaMemcpyDeviceToHost);
  std::printf("%d\n", last);

  cudaFree(made);
  cudaFree(copied);
  cudaStreamDestroy(stream);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int value) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = value;
}

int main() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  int *made, *copied, last = 0;
  cudaMalloc(&made, 32 * sizeof(int));
  cudaMalloc(&copied, 32 * sizeof(int));

  produce<<<1, 32, 0, stream>>>(made, 1);
  cudaMemcpyAsync(copied, made, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  std::printf("%d\n", thrust::reduce(thrust::device.on(stream), copied, copied + 32));

  produce<<<1, 32, 0, stream>>>(made, 2);
  cudaMemcpyAsync(copied, made, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  cudaStreamSynchronize(stream);
  cudaMemcpy(&last, copied + 31, sizeof last, cudaMemcpyDeviceToHost);
  std::printf("%d\n", last);

  cudaFree(made);
  cudaFree(copied);
  cudaStreamDestroy(stream);
}
//--- output.txt
32
2
