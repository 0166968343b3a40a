// RUN: not %thrust-tidy --checks=cuda-index-overflow %s -- -std=c++17 | %check-messages
#include <cassert>

__global__ void element(float *a, int row, int width) { a[row * width + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:63: warning: 'row * width' is computed in 32 bits, and wraps around from 2^31 on, before it becomes a 64-bit index or size [cuda-index-overflow]
void runElement(int blocks, float *a, int row, int width) { element<<<blocks, 256>>>(a, row, width); }

__global__ void widened(float *a, int row, int width) { a[size_t(row) * width + threadIdx.x] = 0; }
void runWidened(int blocks, float *a, int row, int width) { widened<<<blocks, 256>>>(a, row, width); }

__global__ void widenedTooLate(float *a, int row, int width) { a[size_t(row * width) + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:77: warning: 'row * width' is computed in 32 bits, and wraps around from 2^31 on, before it becomes a 64-bit index or size [cuda-index-overflow]
void runWidenedTooLate(int blocks, float *a, int row, int width) { widenedTooLate<<<blocks, 256>>>(a, row, width); }

__global__ void throughVariable(float *a, int row, int width) {
  int first = row * width;
  // CHECK: :[[@LINE-1]]:19: warning: 'row * width' is computed in 32 bits, and wraps around from 2^31 on, before it becomes a 64-bit index or size [cuda-index-overflow]
  a[first] = 0;
}
void runThroughVariable(int blocks, float *a, int row, int width) { throughVariable<<<blocks, 256>>>(a, row, width); }

__global__ void offset(float *a, unsigned width) { *(a + blockIdx.x * width) = 0; }
// CHECK: :[[@LINE-1]]:69: warning: 'blockIdx.x * width' is computed in 32 bits, and wraps around from 2^32 on, before it becomes a 64-bit index or size [cuda-index-overflow]
void runOffset(int blocks, float *a, unsigned width) { offset<<<blocks, 256>>>(a, width); }

__global__ void intIndex(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    a[i] = 0;
}
void runIntIndex(int blocks, float *a, int n) { intIndex<<<blocks, 256>>>(a, n); }

__global__ void wideIndex(float *a, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE-1]]:25: warning: 'blockIdx.x * blockDim.x' is computed in 32 bits, and wraps around from 2^32 on, before it becomes a 64-bit index or size [cuda-index-overflow]
  if (i < n)
    a[i] = 0;
}
void runWideIndex(int blocks, float *a, size_t n) { wideIndex<<<blocks, 256>>>(a, n); }

__global__ void smallGrid(float *a) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = 0;
}
void launch(float *a) { smallGrid<<<1000, 256>>>(a); }

__global__ void threadsAreFew(float *a) { a[threadIdx.y * 32 + threadIdx.x] = 0; }
void runThreadsAreFew(int blocks, float *a) { threadsAreFew<<<blocks, dim3(32, 4)>>>(a); }

__global__ void sharedArray(float *a, int width) {
  __shared__ float tile[1024];
  tile[threadIdx.y * width + threadIdx.x] = *a;
}
void runSharedArray(int blocks, float *a, int width) { sharedArray<<<blocks, dim3(32, 4)>>>(a, width); }

void size(float **p, int width, int height) { cudaMalloc(p, width * height * sizeof(float)); }
// CHECK: :[[@LINE-1]]:67: warning: 'width * height' is computed in 32 bits, and wraps around from 2^31 on, before it becomes a 64-bit index or size [cuda-index-overflow]

void sizeFirst(float **p, int width, int height) { cudaMalloc(p, sizeof(float) * width * height); }

void known(float **p) {
  int width = 640, height = 480;
  cudaMalloc(p, width * height * sizeof(float));
}

void tested(float **p, unsigned width, unsigned height) {
  if (width > 4096 || height > 4096)
    return;
  cudaMalloc(p, width * height * sizeof(float));
}

void narrowTypes(float **p, unsigned char width, unsigned short height) { cudaMalloc(p, width * height * sizeof(float)); }

__global__ void masked(float *a, unsigned x) { a[(x & 255) * 4 + (x % 16) * 1024] = 0; }
void runMasked(int blocks, float *a, unsigned x) { masked<<<blocks, 256>>>(a, x); }

__global__ void hashed(float *a, unsigned x) { a[x * 2654435761u % 1024] = 0; }
void runHashed(int blocks, float *a, unsigned x) { hashed<<<blocks, 256>>>(a, x); }
