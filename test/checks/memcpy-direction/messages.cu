// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <cstdlib>
#include <cuda.h>
#include <vector>

#define UPLOAD(to, from, n) cudaMemcpy(to, from, (n) * sizeof(*(to)), cudaMemcpyHostToDevice)

void swappedInMacro(int n) {
  float *h = new float[n], *d;
  cudaMalloc(&d, n * sizeof(float));
  UPLOAD(h, d, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'h' points to host memory, but 'cudaMemcpy' is told that its destination is on the device [cuda-memcpy-direction]
  // CHECK: :[[@LINE-4]]:14: note: allocated by 'new' here
  // CHECK: :[[@LINE-3]]:3: note: copy with 'cudaMemcpyDeviceToHost'; no fix is offered because the source and the destination may be swapped instead
}

class Mirror {
public:
  explicit Mirror(int n) : host(n) { cudaMalloc(&device, n * sizeof(int)); }
  void pull() { cudaMemcpy(host.data(), device, host.size() * sizeof(int), cudaMemcpyDeviceToDevice); }
  // CHECK: :[[@LINE-1]]:17: warning: 'host.data()' points to host memory, but 'cudaMemcpy' is told that its destination is on the device [cuda-memcpy-direction]
  // CHECK: :[[@LINE-2]]:28: note: taken from a 'std::vector' here
  // CHECK: :[[@LINE-3]]:17: note: fix: copy with 'cudaMemcpyDeviceToHost'
  void push() { cudaMemcpy(device, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice); }

private:
  std::vector<int> host;
  int *device;
};

template <typename T> void transfer(T *to, const T *from, int n, cudaMemcpyKind kind) {
  cudaMemcpy(to, from, n * sizeof(T), kind);
  // CHECK: :[[@LINE+8]]:12: warning: '&result' is passed to 'transfer', where 'to' points to host memory, but 'cudaMemcpy' is told that its destination is on the device [cuda-memcpy-direction]
  // CHECK: :[[@LINE+5]]:10: note: 'result' is declared here, in host memory
  // CHECK: :[[@LINE-3]]:3: note: used here
  // CHECK: :[[@LINE+5]]:12: note: copy with 'cudaMemcpyDeviceToHost'; no fix is offered because the kind is not written in the call
}
void kindIsPassed() {
  double result, *d;
  cudaMalloc(&d, sizeof(double));
  transfer(&result, d, 1, cudaMemcpyHostToDevice);
}

void clearsHostArray() {
  int counts[16];
  cudaMemset(counts, 0, sizeof(counts));
  // CHECK: :[[@LINE-1]]:3: warning: 'counts' points to host memory, but 'cudaMemset' needs its target on the device [cuda-memcpy-direction]
}

void addressOfDevicePointer(int value) {
  int *d;
  cudaMalloc(&d, sizeof(int));
  cudaMemcpy(&d, &value, sizeof(int), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: '&d' is the address of the pointer, not of the memory that it points to [cuda-memcpy-direction]
}

void addressOfHostPointer(int n) {
  float *h = (float *)malloc(n * sizeof(float)), *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(&h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:14: warning: '&h' is the address of the pointer, not of the memory that it points to [cuda-memcpy-direction]
}

void pitched(int width, int height) {
  std::vector<float> image(width * height);
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, width * sizeof(float), height);
  cudaMemcpy2D(d, pitch, image.data(), width * sizeof(float), width * sizeof(float), height, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'cudaMemcpy2D' is told that its destination is on the host [cuda-memcpy-direction]
}

void driverCopy() {
  CUdeviceptr a, b;
  cuMemAlloc(&a, 64);
  cuMemAlloc(&b, 64);
  cuMemcpyHtoD(a, (void *)b, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'b' points to device memory, but 'cuMemcpyHtoD' needs its source on the host [cuda-memcpy-direction]
}

__constant__ float filter[9];
void symbolFromDevice() {
  float *d;
  cudaMalloc(&d, sizeof(filter));
  cudaMemcpyToSymbol(filter, d, sizeof(filter));
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'cudaMemcpyToSymbol' is told that its source is on the host [cuda-memcpy-direction]
}

void defaultKind(int n) {
  float *h = new float[n], *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDefault);
}

void managedEitherWay(int n) {
  float *m, *d;
  cudaMallocManaged(&m, n * sizeof(float));
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, m, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(d, m, n * sizeof(float), cudaMemcpyDeviceToDevice);
}

void copiesThePointerItself() {
  float *row, **slot;
  cudaMalloc(&row, 64 * sizeof(float));
  cudaMalloc(&slot, sizeof(float *));
  cudaMemcpy(slot, &row, sizeof(row), cudaMemcpyHostToDevice);
  cudaMemcpy(&row, slot, sizeof(row), cudaMemcpyDeviceToHost);
}

static void move(void *to, const void *from, size_t bytes, bool up) {
  cudaMemcpy(to, from, bytes, up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
}
void kindByFlag() {
  int value, *d;
  cudaMalloc(&d, sizeof(int));
  move(d, &value, sizeof(int), true);
  move(&value, d, sizeof(int), false);
}

void clearsPinned() {
  int *pinned;
  cudaMallocHost(&pinned, 4 * sizeof(int));
  cudaMemset(pinned, 0, 4 * sizeof(int));
}
