// RUN: not %thrust-tidy --checks=-*,cuda-byte-count %s -- -std=c++17 | %check-messages
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

class Signal {
public:
  explicit Signal(std::size_t length) : length_(length) {
    cudaMalloc(reinterpret_cast<void **>(&samples_), length_ * sizeof(*samples_));
  }
  void fetch(float *out, cudaStream_t stream) const {
    cudaMemcpyAsync(out, samples_, length_, cudaMemcpyDeviceToHost, stream);
    // CHECK: :[[@LINE-1]]:36: warning: 'length_' counts 'float' elements, but 'cudaMemcpyAsync' takes bytes
    // CHECK: :[[@LINE-5]]:54: note: used as a number of elements here
    // CHECK: :[[@LINE-3]]:36: note: fix: multiply it by 'sizeof(float)'
  }

private:
  std::size_t length_;
  float *samples_ = nullptr;
};

typedef double real;
#define ALLOCATE(pointer, bytes) cudaMallocManaged((void **)&(pointer), bytes)
void precisionChanged(int nx, int ny) {
  real *field;
  size_t size;
  size = sizeof(float) * nx * ny;
  // CHECK: :[[@LINE-1]]:10: warning: 'sizeof(float)' is the size of another type, but 'cudaMallocManaged' is given 'double' elements
  // CHECK: :[[@LINE+2]]:19: note: passed to 'cudaMallocManaged' here
  // CHECK: :[[@LINE-3]]:10: note: unsafe fix: use the number of elements times 'sizeof(real)'
  ALLOCATE(field, size);
}

template <typename T> void toDevice(T *to, const T *from, size_t count) {
  cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:32: warning: 'sizeof(T)' multiplies a size that is already in bytes before it reaches 'cudaMemcpy'
  // CHECK: :[[@LINE+5]]:47: note: the other 'sizeof' is here
  // CHECK: :[[@LINE+4]]:3: note: 'toDevice' is called here
  // CHECK: :[[@LINE-4]]:32: note: multiply by the size of an element once; no fix is offered because the mistake may be the caller's
}
void bytesGivenAsCount(uint32_t *device, const std::vector<uint32_t> &keys) {
  toDevice(device, keys.data(), keys.size() * sizeof(keys[0]));
}

void pitched(float *host, int width, int height) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  cudaMemset(image, 0, pitch * height);
  cudaMemcpy2D(image, pitch, host, width * sizeof(float), width * sizeof(float), height, cudaMemcpyHostToDevice);
}

void pixels(const unsigned char *rgba, int w, int h) {
  uchar4 *device;
  cudaMalloc(&device, w * h * 4);
  cudaMemcpy(device, rgba, w * h * 4 * sizeof(unsigned char), cudaMemcpyHostToDevice);
}

struct Header { int count; float *items; };
void memberOfDeviceStruct(Header *header, float *items, int n) {
  cudaMemcpy(&header->items, &items, sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(header, &n, sizeof n, cudaMemcpyHostToDevice);
}

void countBetweenFactors(const float *host, int rows, int columns) {
  float *device;
  cudaMalloc(&device, sizeof(float) * rows * columns);
  cudaMemcpy(device, host, columns * rows, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:28: warning: 'columns * rows' counts 'float' elements
  cudaMemcpy(device, host, columns * sizeof(float) * rows, cudaMemcpyHostToDevice);
}

void namedProduct(float *host, const float *device) {
  const int cells = 16 * 16;
  cudaMemcpy(host, device, cells, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:28: warning: 'cells' counts 'float' elements
  cudaMemcpy(host, device, 16 * 16, cudaMemcpyDeviceToHost);
  for (int i = 0; i < cells; ++i)
    host[i] *= 2;
}
