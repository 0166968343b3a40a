// RUN: %repair
//--- main.cu
#include <cstdio>
#include <cstdlib>

int main() {
  float *device, *managed, *pinned;
  cudaMalloc(&device, 8 * sizeof(float));
  cudaMallocManaged(&managed, 8 * sizeof(float));
  cudaMallocHost(&pinned, 8 * sizeof(float));
  float *heap = (float *)malloc(8 * sizeof(float)), *array = new float[8];
  free(device);
  delete[] managed;
  if (cudaFree(pinned) != cudaSuccess)
    return 1;
  cudaFreeHost(heap);
  cudaFree(array);
  std::puts(cudaGetErrorName(cudaGetLastError()));
}
//--- fixed/main.cu
#include <cstdio>
#include <cstdlib>

int main() {
  float *device, *managed, *pinned;
  cudaMalloc(&device, 8 * sizeof(float));
  cudaMallocManaged(&managed, 8 * sizeof(float));
  cudaMallocHost(&pinned, 8 * sizeof(float));
  float *heap = (float *)malloc(8 * sizeof(float)), *array = new float[8];
  cudaFree(device);
  cudaFree(managed);
  if (cudaFreeHost(pinned) != cudaSuccess)
    return 1;
  free(heap);
  delete[] array;
  std::puts(cudaGetErrorName(cudaGetLastError()));
}
//--- output.txt
cudaSuccess
