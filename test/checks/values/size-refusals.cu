// A size or a grid changes only where the new one is shown to fit.
// RUN: not %thrust-tidy --checks=-*,cuda-byte-count,cuda-truncated-grid %s -- -std=c++17 | FileCheck %s
#include <cstdio>
#include <vector>

__global__ void bump(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] += 1;
}

void bytesAsTheKernelsCount() {
  const int bytes = 1024;
  int host[256], *device;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  bump<<<4, 256>>>(device, bytes);
  // CHECK: :[[@LINE-1]]:28: warning: 'bytes' is a size in bytes, but is passed as a number of 'int' elements
  // CHECK: :[[@LINE-3]]:28: note: it is the size of a whole array here
}

void anotherCopyIsTooLong() {
  const int bytes = 64;
  int host[16], *device;
  cudaMalloc(&device, bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} because the size on line [[@LINE+1]] would have to change with it
  cudaMemcpy(device, host, bytes * sizeof(int), cudaMemcpyHostToDevice);
}

void shortAllocation(int n) {
  std::vector<float> host(n);
  void *storage;
  cudaMalloc(&storage, 2 * n);
  cudaMemcpy(static_cast<float *>(storage), host.data(), n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} because the new size would reach past the end of a buffer
}

float *obtain();
void unknownBuffer(int n) {
  std::vector<float> host(n);
  float *device = obtain();
  cudaMemcpy(device, host.data(), n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} because a buffer is not known to have room for the new size
}

void partOfAnArena() {
  const int n = 40, bins = 16;
  std::vector<int> samples(n);
  int *histogram;
  cudaMalloc(&histogram, (bins + n) * sizeof(int));
  cudaMemset(histogram, 0, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because no buffer of the call is known to have just that many elements
}

void ones(int n) {
  int *device;
  cudaMalloc(&device, n * sizeof(int));
  cudaMemset(device, 1, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because the value would fill each byte, not each element
}

void converts(int n) {
  std::vector<double> host(n);
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, host.data(), n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} because the two ends have elements of different types
}

void pitched(float *device, size_t pitch, int width) {
  std::vector<float> row(width);
  cudaMemcpy2D(device, pitch, row.data(), width, width, 1, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} because the call has a pitch or an offset too
}

void sharedSize(int n, FILE *floats, void *raw) {
  const size_t bytes = n * sizeof(float);
  // CHECK: :[[@LINE-1]]:{{.*}} because other code may use the size
  double *device;
  cudaMalloc(&device, bytes);
  fread(raw, 1, bytes, floats);
}

void resizedToFit(int n) {
  std::vector<float> host;
  host.resize(n);
  float *device = nullptr;
  cudaMalloc(&device, sizeof(float) * n);
  cudaMemcpy((void *)device, &host[0], n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix: multiply it by 'sizeof(float)'
  cudaFree(device);
  device = nullptr;
}

__global__ void perBlock(const int *values, int *sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&sums[blockIdx.x], values[i]);
}
__global__ void perTile(const int *values, int *sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, tile = i / 256;
  if (i < n) atomicAdd(&sums[tile], values[i]);
}
__global__ void countsThreads(int *values, int *threads, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(threads, 1);
  if (i < n) values[i] = 0;
}
__global__ void cooperates(const int *values, int *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  sum[i] = __shfl_down_sync(~0u, values[i], 1);
}
__global__ void gathers(const int *from, const int *scale, int *to, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, by = scale[0];
  if (i < n) to[i] = by * from[to[i]];
}

void grids(int *values, int *sums) {
  const int n = 1000;
  perBlock<<<n / 256, 256>>>(values, sums, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because more blocks may reach past the end of the data
  perTile<<<n / 256, 256>>>(values, sums, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because more blocks may reach past the end of the data
  countsThreads<<<n / 256, 256>>>(values, sums, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because more blocks may reach past the end of the data
  cooperates<<<n / 256, 256>>>(values, sums, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because more blocks may reach past the end of the data
  gathers<<<n / 256, 256>>>(values, values, sums, n);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix: round the division up
}

void bufferRoundedDownToo() {
  const int n = 1000;
  int *values;
  cudaMalloc(&values, n / 256 * 256 * sizeof(int));
  bump<<<n / 256, 256>>>(values, n);
  // CHECK: :[[@LINE-1]]:{{.*}} because the same division on line [[@LINE-2]] may have to change with it
}
