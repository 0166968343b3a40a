#include <thrust/sort.h>

void sortOnGpu(int *host, int n) {
  int *keys;
  cudaMalloc(&keys, n * sizeof(int));
  cudaMemcpy(keys, host, n * sizeof(int), cudaMemcpyHostToDevice);
  thrust::sort(keys, keys + n);
  cudaMemcpy(host, keys, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(keys);
}
