// Ways of a pointer that pass through a library, a table or an exception.
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning:
#include <cuda.h>
#include <memory>
#include <stdexcept>
#include <thread>

static float *onDevice() {
  float *p;
  cudaMalloc(&p, 64);
  return p;
}

struct View {
  explicit View(float *data) : data(data) {}
  float *data;
};
float unique() {
  auto device = std::make_unique<View>(onDevice());
  auto host = std::make_unique<View>(new float[16]);
  return host->data[0] + device->data[0];
  // CHECK: :[[@LINE-1]]:26: warning: 'device->data' points to device memory
}
float shared() {
  auto device = std::make_shared<View>(onDevice());
  return device->data[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'device->data' points to device memory
}

struct Adopter {
  explicit Adopter(void *memory) : memory(memory) {}
  ~Adopter() { cudaFree(memory); }
  void *memory;
};
void destroyedByItsOwner() {
  void *pinned;
  cudaMallocHost(&pinned, 64);
  auto owner = std::make_unique<Adopter>(pinned);
  auto moved = std::move(owner);
}
// CHECK: warning: {{.*}}'cudaFree' cannot release pinned host memory

float table(int any) {
  float *buffers[2] = {new float[16], onDevice()};
  float sum = buffers[0][0] + buffers[any][0];
  return sum + buffers[1][0];
  // CHECK: :[[@LINE-1]]:16: warning: 'buffers[1]' points to device memory
}
void freesOneOfTwo() {
  float *buffers[2] = {onDevice(), onDevice()};
  cudaFree(buffers[0]);
  cudaMemset(buffers[1], 0, 64);
  cudaMemset(buffers[0], 0, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-dangling-pointer]
}

void mayThrow();
float caught() {
  float *device = onDevice(), *either = onDevice();
  try {
    mayThrow();
    either = new float[16];
    mayThrow();
  } catch (const std::exception &) {
    return either[0] + device[0];
    // CHECK: :[[@LINE-1]]:24: warning: 'device' points to device memory
  }
  return 0;
}

static void print(const float *values, float *sum) { *sum = values[0]; }
void threads(float *sum) {
  float host[16] = {};
  std::thread(print, host, sum).join();
  std::thread(print, onDevice(), sum).join();
  // CHECK: :[[@LINE-1]]:22: warning: 'onDevice()' points to device memory
}

void driverLaunch(CUfunction kernel) {
  float *device = onDevice(), *host = new float[16];
  int n = 16;
  void *arguments[] = {&device, &host, &n};
  cuLaunchKernel(kernel, 1, 1, 1, 16, 1, 1, 0, nullptr, arguments, nullptr);
  // CHECK: warning: 'host' points to host memory{{.*}} [cuda-host-data-in-kernel]
}

__global__ void keep(const int *cookie, const int **to) { *to = cookie; }
void driverLaunchOfKnownKernel(const int **to) {
  int own = 0, *cookie = &own;
  CUfunction kernel;
  cudaGetFuncBySymbol(&kernel, (const void *)keep);
  void *arguments[] = {&cookie, &to};
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
}

namespace {
struct Agreeing {
  virtual float *take() = 0;
};
struct Plain : Agreeing {
  float *take() override { return onDevice(); }
};
struct Queued : Agreeing {
  float *take() override {
    float *p;
    cudaMallocAsync(&p, 64, nullptr);
    return p;
  }
};
struct Differing {
  virtual float *take() { return onDevice(); }
};
struct OnHost : Differing {
  float *take() override { return new float[16]; }
};
float takes(Agreeing &agreeing, Differing &differing) {
  return *differing.take() + *agreeing.take();
  // CHECK: :[[@LINE-1]]:30: warning: 'agreeing.take()' points to device memory
}
} // namespace

// One field, with memory of another kind in each object.
struct Buffer {
  void *context;
  void (*release)(Buffer *);
};
static void releaseHost(Buffer *b) { cudaFreeHost(b->context); }
static void releaseDevice(Buffer *b) { cudaFree(b->context); }
Buffer *adopt(void *context, void (*release)(Buffer *));
Buffer *pinnedBuffer() {
  void *p;
  cudaMallocHost(&p, 64);
  return adopt(p, releaseHost);
}
Buffer *deviceBuffer() { return new Buffer{onDevice(), releaseDevice}; }
