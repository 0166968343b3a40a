// RUN: %repair
//--- memory.h
int *upload(const int *host, int n);
//--- memory.cu
#include "memory.h"

int *upload(const int *host, int n) {
  int *device;
  cudaMalloc(&device, n * sizeof(int));
  cudaMemcpy(device, host, n * sizeof(int), cudaMemcpyHostToDevice);
  return device;
}
//--- main.cu
#include "memory.h"
#include <cstdio>
#include <cstdlib>
#include <thrust/reduce.h>

int main() {
  const int host[3] = {1, 2, 3};
  int *values = upload(host, 3);
  std::printf("%d\n", thrust::reduce(values, values + 3));
  free(values);
}
//--- fixed/main.cu
#include "memory.h"
#include <cstdio>
#include <cstdlib>
#include <thrust/reduce.h>
#include <thrust/device_ptr.h>

int main() {
  const int host[3] = {1, 2, 3};
  int *values = upload(host, 3);
  std::printf("%d\n", thrust::reduce(thrust::device_pointer_cast(values), thrust::device_pointer_cast(values + 3)));
  cudaFree(values);
}
//--- output.txt
6
