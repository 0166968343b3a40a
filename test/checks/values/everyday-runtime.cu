// Everyday code on the CUDA runtime: faulty functions, and correct ones that look like them.
// RUN: not %thrust-tidy --checks=thrust-perf-*,%careless %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <vector>

#define MUST(call) do { cudaError_t e = (call); if (e != cudaSuccess) exit(1); } while (0)

namespace bytes {
struct Image { int width, height; float *pixels; };
void reserve(Image &image) {
  MUST(cudaMalloc((void **)&image.pixels, image.width * image.height * sizeof(float)));
}
void blank(Image &image) {
  MUST(cudaMemset(image.pixels, 0, image.width * image.height));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-byte-count]
}

void pitched(const double *host, int columns, int rows) {
  double *matrix;
  size_t pitch;
  cudaMallocPitch(&matrix, &pitch, columns * sizeof(double), rows);
  cudaMemcpy2D(matrix, pitch, host, columns * sizeof(double), columns, rows, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-byte-count]
}

void wholeVector(int *device, const std::vector<int> &host) {
  cudaMemcpy(device, host.data(), sizeof(host), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-byte-count]
}

void rowPointers(float **rows, int n) {
  float **table;
  cudaMalloc(&table, n * sizeof(rows[0]));
  cudaMemcpy(table, rows, n * sizeof(float *), cudaMemcpyHostToDevice);
}

void interleaved(const float *xyz, int points) {
  float3 *device;
  cudaMalloc(&device, points * sizeof(float3));
  cudaMemcpy(device, xyz, 3 * points * sizeof(float), cudaMemcpyHostToDevice);
}

void bitmap(int bits) {
  unsigned *words;
  const size_t size = (bits + 31) / 32 * 4;
  cudaMalloc(&words, size);
  cudaMemset(words, 0, size);
}
} // namespace bytes

namespace grids {
__global__ void shade(unsigned char *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) image[y * w + x] = 255;
}
__global__ void bump(float *a, size_t n) {
  size_t i = threadIdx.x + size_t(blockIdx.x) * blockDim.x;
  if (i < n) a[i]++;
}

void fullHd(unsigned char *image) {
  enum { Width = 1920, Height = 1080 };
  dim3 tile(16, 16), tiles;
  tiles.x = Width / tile.x;
  tiles.y = Height / tile.y;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-truncated-grid]
  shade<<<tiles, tile>>>(image, Width, Height);
}

template <int Block, size_t N> void each(float *a) {
  bump<<<N / Block, Block>>>(a, N);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-truncated-grid]
}
void eachOfAMillion(float *a) { each<512, 1000000>(a); }

#define BLOCKS(n) (int)std::ceil((float)((n) / 128))
void ceilingTooLate(float *a, int n) {
  bump<<<BLOCKS(n), 128>>>(a, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-truncated-grid]
}

void extraBlock(float *a) {
  int n = 1000, blocks = n / 256;
  if (n % 256) blocks++;
  bump<<<blocks, 256>>>(a, n);
}

void tail(float *a) {
  const int n = 1000, whole = n / 256;
  bump<<<whole, 256>>>(a, n);
  bump<<<1, 256>>>(a + whole * 256, n - whole * 256);
}

void fromOptions(float *a, int argc, char **argv) {
  int n = 1000;
  if (argc > 1) sscanf(argv[1], "%d", &n);
  n = n / 64 * 64;
  bump<<<n / 64, 64>>>(a, n);
}
} // namespace grids

namespace symbols {
__constant__ float taps[16];
__device__ unsigned long long collisions;
__device__ float *scratch;
struct Physics { float dt, gravity; };
__constant__ Physics physics;
__global__ void step(float *x) { *x += taps[0] * physics.dt + *scratch; atomicAdd(&collisions, 1ull); }

void loadTaps(const std::array<float, 16> &host) {
  std::copy(host.begin(), host.end(), taps);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-symbol-misuse]
}

void report(FILE *log) {
  if (collisions > 0)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-symbol-misuse]
    fputs("collided", log);
}

void reserve(int n) {
  cudaMalloc((void **)&scratch, n * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-symbol-misuse]
}

void reserveThenPublish(int n) {
  float *memory;
  cudaMalloc(&memory, n * sizeof(float));
  cudaMemcpyToSymbol(scratch, &memory, sizeof memory);
}

template <class T> void publish(T &symbol, const T &value) { MUST(cudaMemcpyToSymbol(symbol, &value, sizeof(T))); }
void configure() { publish(physics, Physics{0.1f, 9.8f}); }

void clearTaps() {
  void *address;
  cudaGetSymbolAddress(&address, taps);
  cudaMemset(address, 0, sizeof(taps));
}
} // namespace symbols

namespace callables {
__device__ float relu(float x) { return x > 0 ? x : 0; }
__host__ __device__ float halve(float x) { return x / 2; }
struct Layer { float (*activate)(float); int width; };
__global__ void forward(Layer layer, float *x) { *x = layer.activate(*x); }

void inAStruct(float *x) {
  Layer layer;
  layer.width = 1;
  layer.activate = halve;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-callable]
  forward<<<1, 1>>>(layer, x);
}

__device__ float (*reluOnDevice)(float) = relu;
void fetchedFromTheDevice(float *x) {
  Layer layer;
  cudaMemcpyFromSymbol(&layer.activate, reluOnDevice, sizeof(layer.activate));
  forward<<<1, 1>>>(layer, x);
}
} // namespace callables
