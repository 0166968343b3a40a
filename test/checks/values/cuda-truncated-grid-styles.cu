// RUN: not %thrust-tidy --checks=-*,cuda-truncated-grid %s -- -std=c++17 | %check-messages
#include <thrust/device_vector.h>

template <class T> __global__ void invert(T *pixels, int width, int height) {
  const int x = threadIdx.x + blockIdx.x * blockDim.x, y = threadIdx.y + blockIdx.y * blockDim.y;
  if (x >= width || y >= height) return;
  pixels[y * width + x] = ~pixels[y * width + x];
}
__global__ void bump(float *v, size_t n) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (n > i) v[i]++;
}

struct Image { int width, height; unsigned char *pixels; };
template <int Tile> void process(const Image &image) {
  const dim3 block{Tile, Tile};
  const dim3 grid{image.width / block.x, image.height / block.y};
  // CHECK: :[[@LINE-1]]:55: warning: grid size 'image.height / block.y' rounds 1080 / 16 down, so the last 8 of 1080 get no thread
  // CHECK: :[[@LINE+2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:55: note: fix: round the division up
  invert<<<grid, block>>>(image.pixels, image.width, image.height);
}
void fullHd(unsigned char *pixels) {
  Image frame = {1920, 1080, pixels};
  process<16>(frame);
}

enum { kThreads = 512 };
void fromVector() {
  thrust::device_vector<float> v(10000);
  auto blocks = static_cast<unsigned>(v.size()) / kThreads;
  // CHECK: :[[@LINE-1]]:49: warning: grid size 'static_cast<unsigned>(v.size()) / kThreads' rounds 10000 / 512 down, so the last 272 of 10000 get no thread
  // CHECK: :[[@LINE+2]]:40: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:49: note: fix: round the division up
  for (int step = 0; step < 3; ++step) bump<<<blocks, kThreads>>>(v.data().get(), v.size());
}

static dim3 gridFor(size_t n, dim3 block) { return dim3(n / block.x); }
// CHECK: :[[@LINE-1]]:59: warning: grid size 'n / block.x' rounds 1000000 / 1024 down, so the last 576 of 1000000 get no thread
// CHECK: :[[@LINE+4]]:3: note: the kernel is launched here
// CHECK: :[[@LINE-3]]:59: note: unsafe fix: round the division up
void fromHelper(float *v) {
  dim3 block(1024);
  bump<<<gridFor(1e6, block), block>>>(v, 1e6);
}

#define DIV_UP(a, b) (((a) + (b) - 1) / (b))
inline int iDivUp(int a, int b) { return a % b != 0 ? a / b + 1 : a / b; }
void helpersThatRoundUp(float *v) {
  bump<<<DIV_UP(1000, 64), 64>>>(v, 1000);
  bump<<<iDivUp(1000, 64), 64>>>(v, 1000);
}

void parse(int argc, char **argv, int *n);
void sizeFromCommandLine(float *v, int argc, char **argv) {
  int n = 1000;
  parse(argc, argv, &n);
  bump<<<n / 64, 64>>>(v, n);
  // CHECK: :[[@LINE-1]]:12: warning: grid size 'n / 64' is rounded down, though the kernel expects a tail
}

void paddedBeforehand(float *v) {
  int n = 1000;
  int padded = n + 63;
  int blocks = padded;
  blocks /= 64;
  bump<<<blocks, 64>>>(v, n);
  bump<<<1 + (n - 1) / 64, 64>>>(v, n);
}

__device__ void stridedTail(float *v, int n) {
#if __CUDA_ARCH__ >= 500
  for (int i = gridDim.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x) v[i] = 0;
#endif
}
__global__ void stridesOnDeviceOnly(float *v, int n) {
  v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
  stridedTail(v, n);
}
__global__ void takesFromQueue(float *v, int n, int *next) {
  for (int i; (i = atomicAdd(next, 1)) < n;) v[i] = 0;
}
__global__ void readsGridInAssembly(float *v, int n) {
  unsigned blocks;
  asm("mov.u32 %0, %%nctaid.x;" : "=r"(blocks));
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blocks * blockDim.x) v[i] = 0;
}
void kernelsThatCoverTheRest(float *v, int *next) {
  stridesOnDeviceOnly<<<1000 / 64, 64>>>(v, 1000);
  takesFromQueue<<<1000 / 64, 64>>>(v, 1000, next);
  readsGridInAssembly<<<1000 / 64, 64>>>(v, 1000);
}
