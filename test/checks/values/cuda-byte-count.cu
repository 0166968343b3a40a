// RUN: not %thrust-tidy --checks=-*,cuda-byte-count %s -- -std=c++17 | %check-messages
#include <cstdlib>
#include <vector>

#define CHECKED(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
#define CELLS 640
#define SCRATCH_BYTES 640

__global__ void scale(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= 2;
}

void countKnownFromNew(int n) {
  double *host = new double[n], *device;
  CHECKED(cudaMalloc((void **)&device, n));
  // CHECK: :[[@LINE-1]]:40: warning: 'n' counts 'double' elements, but 'cudaMalloc' takes bytes
  // CHECK: :[[@LINE-3]]:29: note: used as a number of elements here
  // CHECK: :[[@LINE-3]]:40: note: fix: multiply it by 'sizeof(double)'
  cudaMemcpy(device, host, n * sizeof(double), cudaMemcpyHostToDevice);
}

void countKnownFromKernel(int n) {
  float *device;
  cudaMalloc(&device, n);
  // CHECK: :[[@LINE-1]]:23: warning: 'n' counts 'float' elements, but 'cudaMalloc' takes bytes
  // CHECK: :[[@LINE-16]]:11: note: used as a number of elements here
  // CHECK: :[[@LINE-3]]:23: note: multiply it by 'sizeof(float)'; no fix is offered because the limit of the index may be the mistake instead
  scale<<<1, 256>>>(device, n);
}

void sizeOfVector(const std::vector<int> &host, int *device) {
  cudaMemcpy(device, host.data(), host.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:35: warning: 'host.size()' counts 'int' elements, but 'cudaMemcpy' takes bytes
  // CHECK: :[[@LINE-2]]:35: note: fix: multiply it by 'sizeof(int)'
  cudaMemcpy(device, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
}

void productInAnotherOrder(int rows, int columns) {
  short *device;
  cudaMalloc(&device, sizeof(short) * (rows * columns));
  cudaMemset(device, 0, columns * rows);
  // CHECK: :[[@LINE-1]]:25: warning: 'columns * rows' counts 'short' elements, but 'cudaMemset' takes bytes
  // CHECK: :[[@LINE-3]]:40: note: used as a number of elements here
  // CHECK: :[[@LINE-3]]:25: note: fix: multiply it by 'sizeof(short)'
}

void namedConstants(long *device, long *scratch) {
  long host[CELLS];
  cudaMemcpy(device, host, CELLS, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:28: warning: 'CELLS' counts 'long' elements, but 'cudaMemcpy' takes bytes
  // CHECK: :[[@LINE-3]]:13: note: used as a number of elements here
  // CHECK: :[[@LINE-3]]:28: note: fix: multiply it by 'sizeof(long)'
  cudaMemset(scratch, 0, SCRATCH_BYTES);
}

void unknownSizeIsBytes(float *device, size_t bytes) { cudaMemset(device, 0, bytes); }

void countScaledInPlace(size_t size) {
  float *host = new float[size], *device;
  size *= sizeof(float);
  cudaMalloc(&device, size);
  cudaMemcpy(device, host, size, cudaMemcpyHostToDevice);
}

void bytesAreElements(int n) {
  char *host = new char[n], *device;
  cudaMalloc(&device, n);
  cudaMemcpy(device, host, n, cudaMemcpyHostToDevice);
}

static void upload(void *to, const void *from, size_t bytes) {
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);
}
void throughHelper(float *device, int n) {
  std::vector<float> host(n);
  upload(device, host.data(), n * sizeof(float));
  upload(device, host.data(), n);
  // CHECK: :[[@LINE-1]]:31: warning: 'n' counts 'float' elements, but 'cudaMemcpy' takes bytes
  // CHECK: :[[@LINE-4]]:27: note: used as a number of elements here
  // CHECK: :[[@LINE-8]]:24: note: passed to 'cudaMemcpy' here
  // CHECK: :[[@LINE-4]]:3: note: 'upload' is called here
  // CHECK: :[[@LINE-5]]:31: note: unsafe fix: multiply it by 'sizeof(float)'
}

template <class T> T *oncePerTemplate(int n) {
  T *host = new T[n], *device;
  cudaMalloc(&device, n);
  // CHECK: :[[@LINE-1]]:23: warning: 'n' counts 'int' elements, but 'cudaMalloc' takes bytes
  // CHECK: :[[@LINE-3]]:19: note: used as a number of elements here
  // CHECK: :[[@LINE-3]]:23: note: fix: multiply it by 'sizeof(T)'
  return device;
}
auto *ints = oncePerTemplate<int>(4);
auto *floats = oncePerTemplate<float>(4);

void sizeOfPointer(float *device, float *host, float **table, int n) {
  cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:28: warning: 'sizeof(host)' is the size of a pointer, but 'cudaMemcpy' is given 'float' elements
  // CHECK: :[[@LINE-2]]:28: note: use the number of elements times 'sizeof(float)'; no fix is offered because the number of elements is not known here
  cudaMalloc(&device, n * sizeof(device));
  // CHECK: :[[@LINE-1]]:27: warning: 'sizeof(device)' is the size of a pointer, but 'cudaMalloc' is given 'float' elements
  // CHECK: :[[@LINE-2]]:27: note: use the number of elements times 'sizeof(float)'; no fix is offered because other code may need the larger allocation
  cudaMalloc(&device, n * sizeof(*device));
  cudaMalloc(&table, n * sizeof(device));
  cudaMemcpy(table, &device, sizeof(device), cudaMemcpyHostToDevice);
}

void sizeOfTwice(float *device, int n) {
  const size_t bytes = n * sizeof(float);
  cudaMalloc(&device, bytes * sizeof(float));
  // CHECK: :[[@LINE-1]]:31: warning: 'sizeof(float)' multiplies a size that is already in bytes before it reaches 'cudaMalloc'
  // CHECK: :[[@LINE-3]]:28: note: the other 'sizeof' is here
  // CHECK: :[[@LINE-3]]:31: note: multiply by the size of an element once; no fix is offered because other code may need the larger allocation
  cudaMalloc(&device, bytes / sizeof(float) * sizeof(float));
}

struct Base { int id; };
struct Derived : Base { double weight; };
void sizeOfOther(double *wide, int *words, float4 *quads, Base *base, char *raw, int n) {
  const size_t bytes = n * sizeof(float);
  // CHECK: :[[@LINE-1]]:28: warning: 'sizeof(float)' is the size of another type, but 'cudaMalloc' is given 'double' elements
  // CHECK: :[[@LINE+2]]:21: note: passed to 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:28: note: unsafe fix: use the number of elements times 'sizeof(double)'
  cudaMalloc(&wide, bytes);
  cudaMemset(wide, 0, bytes);
  cudaMalloc(&words, n * sizeof(float));
  cudaMalloc(&quads, 4 * n * sizeof(float));
  cudaMalloc(&words, sizeof(int[16]));
  cudaMalloc(&base, sizeof(Derived));
  cudaMalloc(&raw, n * sizeof(double));
}
