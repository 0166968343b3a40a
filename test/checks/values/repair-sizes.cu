// Sizes change with all that depends on them, also in macros that print their argument on failure.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T> void check(T result, const char *call) {
  if (result) {
    std::fprintf(stderr, "%s\n", call);
    std::exit(1);
  }
}
#define checkCudaErrors(call) check((call), #call)
#define TRY(call) do { const cudaError_t status = call; if (status != cudaSuccess) std::puts("in " #call); } while (0)

__global__ void bump(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] += 1;
}

int untypedAllocation(int n) {
  std::vector<int> host(n, 1);
  void *storage;
  checkCudaErrors(cudaMalloc(&storage, n));
  int *values = static_cast<int *>(storage);
  TRY(cudaMemcpy(values, host.data(), n, cudaMemcpyHostToDevice));
  bump<<<(n + 255) / 256, 256>>>(values, n);
  checkCudaErrors(cudaMemcpy(host.data(), values, n, cudaMemcpyDeviceToHost));
  cudaFree(storage);
  return host.back();
}

int boundOfAnArray() {
  const int n = 4;
  int in[n] = {1, 2, 3, 4}, out[n] = {}, *values;
  cudaMalloc(&values, n);
  cudaMemcpy(values, in, n, cudaMemcpyHostToDevice);
  cudaMemcpy(out, values, n, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return out[3];
}

int bytesAsCount() {
  const int bytes = 1024;
  int host[256] = {}, *values;
  cudaMalloc(&values, bytes);
  cudaMemcpy(values, host, bytes, cudaMemcpyHostToDevice);
  bump<<<4, 256>>>(values, bytes);
  cudaMemcpy(host, values, bytes, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return host[255];
}

int productAsCount() {
  const int n = 100;
  int last, *values;
  cudaMalloc(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  bump<<<2, 256>>>(values, n * sizeof(int));
  cudaMemcpy(&last, values + n - 1, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return last;
}

int countOfAnotherBuffer() {
  int n = 40, bins = 16;
  std::vector<int> samples(n, 7), result(bins, 9);
  int *arena;
  cudaMalloc(&arena, (bins + n) * sizeof(int));
  cudaMemcpy(arena + bins, samples.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(arena, 0, n);
  cudaMemcpy(result.data(), arena, bins * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(samples.data(), arena + bins, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(arena);
  return result.back() + samples.front();
}

__global__ void countByBlock(int *counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[blockIdx.x], 1);
}
int bufferOfTheGrid() {
  const int n = 1000, threads = 256;
  std::vector<int> host(n / threads);
  int *counts;
  cudaMalloc(&counts, host.size() * sizeof(int));
  cudaMemset(counts, 0, host.size() * sizeof(int));
  countByBlock<<<n / threads, threads>>>(counts, n);
  cudaMemcpy(host.data(), counts, host.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(counts);
  return host.back();
}

int pitchInElements() {
  const int width = 3;
  int in[2][width] = {{1, 2, 3}, {4, 5, 6}}, out[2][width] = {}, *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, width * sizeof(int), 2);
  cudaMemcpy2D(rows, pitch, in, width, width * sizeof(int), 2, cudaMemcpyHostToDevice);
  cudaMemcpy2D(out, width * sizeof(int), rows, pitch, width * sizeof(int), 2, cudaMemcpyDeviceToHost);
  cudaFree(rows);
  return out[1][2];
}

int main() {
  std::printf("%d %d %d %d %d %d %d\n", untypedAllocation(1000), boundOfAnArray(), bytesAsCount(), productAsCount(),
              countOfAnotherBuffer(), bufferOfTheGrid(), pitchInElements());
}
//--- fixed/main.cu
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T> void check(T result, const char *call) {
  if (result) {
    std::fprintf(stderr, "%s\n", call);
    std::exit(1);
  }
}
#define checkCudaErrors(call) check((call), #call)
#define TRY(call) do { const cudaError_t status = call; if (status != cudaSuccess) std::puts("in " #call); } while (0)

__global__ void bump(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] += 1;
}

int untypedAllocation(int n) {
  std::vector<int> host(n, 1);
  void *storage;
  checkCudaErrors(cudaMalloc(&storage, n * sizeof(int)));
  int *values = static_cast<int *>(storage);
  TRY(cudaMemcpy(values, host.data(), n * sizeof(int), cudaMemcpyHostToDevice));
  bump<<<(n + 255) / 256, 256>>>(values, n);
  checkCudaErrors(cudaMemcpy(host.data(), values, n * sizeof(int), cudaMemcpyDeviceToHost));
  cudaFree(storage);
  return host.back();
}

int boundOfAnArray() {
  const int n = 4;
  int in[n] = {1, 2, 3, 4}, out[n] = {}, *values;
  cudaMalloc(&values, n * sizeof(int));
  cudaMemcpy(values, in, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(out, values, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(values);
  return out[3];
}

int bytesAsCount() {
  const int bytes = 1024;
  int host[256] = {}, *values;
  cudaMalloc(&values, bytes);
  cudaMemcpy(values, host, bytes, cudaMemcpyHostToDevice);
  bump<<<4, 256>>>(values, bytes / sizeof(int));
  cudaMemcpy(host, values, bytes, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return host[255];
}

int productAsCount() {
  const int n = 100;
  int last, *values;
  cudaMalloc(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  bump<<<2, 256>>>(values, n);
  cudaMemcpy(&last, values + n - 1, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return last;
}

int countOfAnotherBuffer() {
  int n = 40, bins = 16;
  std::vector<int> samples(n, 7), result(bins, 9);
  int *arena;
  cudaMalloc(&arena, (bins + n) * sizeof(int));
  cudaMemcpy(arena + bins, samples.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(arena, 0, bins * sizeof(int));
  cudaMemcpy(result.data(), arena, bins * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(samples.data(), arena + bins, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(arena);
  return result.back() + samples.front();
}

__global__ void countByBlock(int *counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[blockIdx.x], 1);
}
int bufferOfTheGrid() {
  const int n = 1000, threads = 256;
  std::vector<int> host((n + threads - 1) / threads);
  int *counts;
  cudaMalloc(&counts, host.size() * sizeof(int));
  cudaMemset(counts, 0, host.size() * sizeof(int));
  countByBlock<<<(n + threads - 1) / threads, threads>>>(counts, n);
  cudaMemcpy(host.data(), counts, host.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(counts);
  return host.back();
}

int pitchInElements() {
  const int width = 3;
  int in[2][width] = {{1, 2, 3}, {4, 5, 6}}, out[2][width] = {}, *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, width * sizeof(int), 2);
  cudaMemcpy2D(rows, pitch, in, width * sizeof(int), width * sizeof(int), 2, cudaMemcpyHostToDevice);
  cudaMemcpy2D(out, width * sizeof(int), rows, pitch, width * sizeof(int), 2, cudaMemcpyDeviceToHost);
  cudaFree(rows);
  return out[1][2];
}

int main() {
  std::printf("%d %d %d %d %d %d %d\n", untypedAllocation(1000), boundOfAnArray(), bytesAsCount(), productAsCount(),
              countOfAnotherBuffer(), bufferOfTheGrid(), pitchInElements());
}
//--- output.txt
2 4 1 1 7 232 6
