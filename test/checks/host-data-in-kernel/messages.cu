// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <array>
#include <cstdlib>
#include <cub/device/device_reduce.cuh>
#include <cuda/std/span>
#include <thrust/host_vector.h>
#include <vector>

__global__ void scale(float *x, int n) { x[threadIdx.x % n] *= 2; }

void wrongTwin(int n) {
  float *host = (float *)calloc(n, sizeof(float)), *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  scale<<<1, n>>>(host, n);
  // CHECK: :[[@LINE-1]]:19: warning: 'host' points to host memory, but kernel 'scale' dereferences it on the GPU [cuda-host-data-in-kernel]
  // CHECK: :[[@LINE-5]]:26: note: allocated by 'calloc' here
  // CHECK: :[[@LINE-9]]:42: note: dereferenced here
  // CHECK: :[[@LINE-4]]:19: note: copy the data to the device, or use managed memory
}

__device__ void accumulate(double *sum, double x) { atomicAdd(sum, x); }
__global__ void total(const double *x, double *sum) { accumulate(sum, x[threadIdx.x]); }
double resultOnStack(const double *x) {
  double sum = 0;
  total<<<1, 32>>>(x, &sum);
  // CHECK: :[[@LINE-1]]:23: warning: '&sum' points to host memory, but kernel 'total' dereferences it on the GPU [cuda-host-data-in-kernel]
  // CHECK: :[[@LINE-3]]:10: note: 'sum' is declared here, in host memory
  // CHECK: :[[@LINE-6]]:66: note: passed to 'accumulate' here
  // CHECK: :[[@LINE-8]]:63: note: dereferenced here
  // CHECK: :[[@LINE-5]]:23: note: copy the data to the device, or use managed memory
  return sum;
}

struct Csr {
  int rows;
  int *offsets;
  float *values;
};
__global__ void rowSums(const Csr *matrix, float *out) {
  out[threadIdx.x] = matrix->values[matrix->offsets[threadIdx.x]];
}
void shallowCopy(float *out) {
  Csr matrix{4, new int[5], nullptr}, *onDevice;
  cudaMalloc(&matrix.values, 16 * sizeof(float));
  cudaMalloc(&onDevice, sizeof(Csr));
  cudaMemcpy(onDevice, &matrix, sizeof(Csr), cudaMemcpyHostToDevice);
  rowSums<<<1, 4>>>(onDevice, out);
  // CHECK: :[[@LINE-1]]:21: warning: the member 'offsets' of 'onDevice' leads to host memory, but kernel 'rowSums' dereferences it on the GPU [cuda-host-data-in-kernel]
  // CHECK: :[[@LINE-6]]:17: note: allocated by 'new' here
  // CHECK: :[[@LINE-4]]:3: note: the pointer, not the memory, is copied here
  // CHECK: :[[@LINE-11]]:37: note: dereferenced here
  // CHECK: :[[@LINE-5]]:21: note: copy the data to the device, or use managed memory
}

__global__ void clear(int **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void tableOfHostRows() {
  int **rows = new int *[8], **table;
  for (int r = 0; r < 8; ++r)
    rows[r] = new int[8];
  cudaMalloc(&table, 8 * sizeof(int *));
  cudaMemcpy(table, rows, 8 * sizeof(int *), cudaMemcpyHostToDevice);
  clear<<<8, 8>>>(table);
  // CHECK: :[[@LINE-1]]:19: warning: 'table' leads to host memory, but kernel 'clear' dereferences it on the GPU [cuda-host-data-in-kernel]
}

float samples[64];
void globalArray() { scale<<<1, 64>>>(samples, 64); }
// CHECK: :[[@LINE-1]]:39: warning: 'samples' points to host memory, but kernel 'scale' dereferences it on the GPU [cuda-host-data-in-kernel]

void argumentArray(int n) {
  std::vector<float> values(n);
  float *data = values.data();
  void *arguments[] = {&data, &n};
  // CHECK: :[[@LINE-1]]:25: warning: 'data' points to host memory, but kernel 'scale' dereferences it on the GPU [cuda-host-data-in-kernel]
  cudaLaunchKernel((void *)scale, 1, n, arguments);
}

__global__ void fill(cuda::std::span<int> values) { values[threadIdx.x] = 1; }
void spanOfHostArray() {
  std::array<int, 8> values;
  fill<<<1, 8>>>(cuda::std::span<int>(values.data(), values.size()));
  // CHECK: :[[@LINE-1]]:18: warning: the argument points to host memory, but kernel 'fill' dereferences it on the GPU [cuda-host-data-in-kernel]
}

void cubOutput(const int *in, void *scratch, size_t bytes) {
  int sum;
  cub::DeviceReduce::Sum(scratch, bytes, in, &sum, 8);
  // CHECK: :[[@LINE-1]]:46: warning: '&sum' points to host memory, but 'cub::DeviceReduce::Sum' dereferences it on the GPU [cuda-host-data-in-kernel]
}

template <typename Kernel, typename... Args> void launch(Kernel kernel, int n, Args... args) {
  kernel<<<1, n>>>(args...);
  // CHECK: :[[@LINE+3]]:73: warning: 'h.data()' is passed to 'launch', where 'args' points to host memory, but kernel 'kernel' dereferences it on the GPU [cuda-host-data-in-kernel]
  // CHECK: :[[@LINE-2]]:20: note: used here
}
void variadicLauncher(thrust::host_vector<float> &h) { launch(scale, 8, h.data(), 8); }

struct Grid;
__global__ void relax(Grid *grid);
struct Grid {
  float cells[16];
  void step() { relax<<<1, 16>>>(this); }
  // CHECK: :[[@LINE+5]]:3: warning: 'grid' is passed to 'step', where 'this' points to host memory, but kernel 'relax' dereferences it on the GPU [cuda-host-data-in-kernel]
};
__global__ void relax(Grid *grid) { grid->cells[threadIdx.x] = 0; }
void passesThis() {
  Grid grid;
  grid.step();
}

__device__ float *workspace;
__global__ void usesWorkspace() { workspace[threadIdx.x] = 0; }
void hostPointerInSymbol() {
  float *buffer = new float[32];
  cudaMemcpyToSymbol(workspace, &buffer, sizeof(buffer));
  usesWorkspace<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: a device variable leads to host memory, but kernel 'usesWorkspace' dereferences it on the GPU [cuda-host-data-in-kernel]
}

void deepCopy(float *out) {
  Csr matrix{4, new int[5], new float[16]}, *onDevice;
  Csr mirror = matrix;
  cudaMalloc(&mirror.offsets, 5 * sizeof(int));
  cudaMalloc(&mirror.values, 16 * sizeof(float));
  cudaMalloc(&onDevice, sizeof(Csr));
  cudaMemcpy(onDevice, &mirror, sizeof(Csr), cudaMemcpyHostToDevice);
  rowSums<<<1, 4>>>(onDevice, out);
}

void patchedAfterCopy(float *out) {
  Csr matrix{4, new int[5], new float[16]}, *onDevice;
  int *offsets;
  float *values;
  cudaMalloc(&offsets, 5 * sizeof(int));
  cudaMalloc(&values, 16 * sizeof(float));
  cudaMalloc(&onDevice, sizeof(Csr));
  cudaMemcpy(onDevice, &matrix, sizeof(Csr), cudaMemcpyHostToDevice);
  cudaMemcpy(&onDevice->offsets, &offsets, sizeof(int *), cudaMemcpyHostToDevice);
  cudaMemcpy(&onDevice->values, &values, sizeof(float *), cudaMemcpyHostToDevice);
  rowSums<<<1, 4>>>(onDevice, out);
}

void patchedArrayOfStructs(float *out, int n) {
  Csr *matrices = new Csr[n], *onDevice;
  for (int i = 0; i < n; ++i)
    matrices[i] = {4, new int[5], new float[16]};
  cudaMalloc(&onDevice, n * sizeof(Csr));
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&matrices[i].offsets, 5 * sizeof(int));
    cudaMalloc(&matrices[i].values, 16 * sizeof(float));
  }
  cudaMemcpy(onDevice, matrices, n * sizeof(Csr), cudaMemcpyHostToDevice);
  rowSums<<<1, 4>>>(onDevice, out);
}

void registeredMemory(int n) {
  float *host = (float *)malloc(n * sizeof(float));
  cudaHostRegister(host, n * sizeof(float), cudaHostRegisterMapped);
  scale<<<1, n>>>(host, n);
}

__global__ void records(const void *tag, const void **log) { *log = tag; }
void onlyStoresPointer(const void **log) {
  int tag;
  records<<<1, 1>>>(&tag, log);
}

__global__ void optionalOutput(float *debug, bool verbose) {
  if (verbose)
    debug[0] = 1;
}
void unusedByFlag() {
  float unused;
  optionalOutput<<<1, 1>>>(&unused, false);
}

struct Weights {
  float w[4];
};
__global__ void byValue(Weights weights, float *out) { out[0] = weights.w[threadIdx.x]; }
void arrayInStruct(float *out) { byValue<<<1, 4>>>(Weights{{1, 2, 3, 4}}, out); }

__managed__ float sharedSamples[64];
void managedVariable() { scale<<<1, 64>>>(sharedSamples, 64); }

__device__ float *scratch;
__global__ void usesScratch() { scratch[threadIdx.x] = 0; }
void devicePointerInSymbol() {
  float *buffer;
  cudaMalloc(&buffer, 32 * sizeof(float));
  cudaMemcpyToSymbol(scratch, &buffer, sizeof(buffer));
  usesScratch<<<1, 32>>>();
}

void patchedByOffset(float *out, int *offsets) {
  Csr matrix{4, new int[5], out}, *onDevice;
  cudaMalloc(&onDevice, sizeof(Csr));
  cudaMemcpy(onDevice, &matrix, sizeof(Csr), cudaMemcpyHostToDevice);
  cudaMemcpy((char *)onDevice + offsetof(Csr, offsets), &offsets, sizeof(int *), cudaMemcpyHostToDevice);
  rowSums<<<1, 4>>>(onDevice, out);
}

__global__ void writesBoth(int *first, int *second) { *first = *second = 1; }
__global__ void writesFirst(int *first, int *) { *first = 2; }
void oneOfSeveralKernels(int choice, int *device) {
  void (*chosen)(int *, int *) = writesBoth;
  if (choice > 3)
    chosen = writesFirst;
  int *host = new int();
  chosen<<<1, 1>>>(device, host);
  chosen<<<1, 1>>>(host, device);
  // CHECK: :[[@LINE-1]]:20: warning: 'host'
}

void kernelFromATable(int choice, void (*given)(int *, int *), int *device) {
  void (*known[])(int *, int *) = {writesFirst, writesFirst};
  void (*partlyKnown[])(int *, int *) = {writesFirst, given};
  partlyKnown[choice]<<<1, 1>>>(new int(), device);
  known[choice]<<<1, 1>>>(device, new int());
  known[choice]<<<1, 1>>>(new int(), device);
  // CHECK: :[[@LINE-1]]:27: warning: {{.*}} [cuda-host-data-in-kernel]
}
