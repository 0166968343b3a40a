// RUN: %repair --unsafe-fixes
// The algorithm runs on the stream that may still be producing its data.
//--- main.cu
#include <cstdio>
#include <thrust/reduce.h>
#include <thrust/sort.h>

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int first) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = first - threadIdx.x;
}

void start(int *out, int first, cudaStream_t on) { produce<<<1, 32, 0, on>>>(out, first); }

struct Summer {
  int *values;
  cudaStream_t queue;
  Summer() {
    cudaMalloc(&values, 32 * sizeof(int));
    cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking);
  }
  ~Summer() {
    cudaFree(values);
    cudaStreamDestroy(queue);
  }
  int sum() {
    produce<<<1, 32, 0, queue>>>(values, 31);
    return thrust::reduce(values, values + 32);
  }
};

int main() {
  std::printf("%d\n", Summer().sum());

  cudaStream_t idle, busy;
  cudaStreamCreateWithFlags(&idle, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&busy, cudaStreamNonBlocking);
  int *keys, least = 0;
  cudaMalloc(&keys, 32 * sizeof(int));
  start(keys, 0, idle);
  cudaStreamSynchronize(idle);
  start(keys, 40, busy);
  thrust::sort(keys, keys + 32);
  cudaMemcpyAsync(&least, keys, sizeof least, cudaMemcpyDeviceToHost, busy);
  cudaStreamSynchronize(busy);
  std::printf("%d\n", least);

  std::printf("%d\n", thrust::reduce(keys, keys + 2));
  cudaFree(keys);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/execution_policy.h>
#include <thrust/device_ptr.h>

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int first) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = first - threadIdx.x;
}

void start(int *out, int first, cudaStream_t on) { produce<<<1, 32, 0, on>>>(out, first); }

struct Summer {
  int *values;
  cudaStream_t queue;
  Summer() {
    cudaMalloc(&values, 32 * sizeof(int));
    cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking);
  }
  ~Summer() {
    cudaFree(values);
    cudaStreamDestroy(queue);
  }
  int sum() {
    produce<<<1, 32, 0, queue>>>(values, 31);
    return thrust::reduce(thrust::cuda::par.on(queue), values, values + 32);
  }
};

int main() {
  std::printf("%d\n", Summer().sum());

  cudaStream_t idle, busy;
  cudaStreamCreateWithFlags(&idle, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&busy, cudaStreamNonBlocking);
  int *keys, least = 0;
  cudaMalloc(&keys, 32 * sizeof(int));
  start(keys, 0, idle);
  cudaStreamSynchronize(idle);
  start(keys, 40, busy);
  thrust::sort(thrust::cuda::par.on(busy), keys, keys + 32);
  cudaMemcpyAsync(&least, keys, sizeof least, cudaMemcpyDeviceToHost, busy);
  cudaStreamSynchronize(busy);
  std::printf("%d\n", least);

  std::printf("%d\n", thrust::reduce(thrust::device_pointer_cast(keys), thrust::device_pointer_cast(keys + 2)));
  cudaFree(keys);
}
//--- output.txt
496
9
19
