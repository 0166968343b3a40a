// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <cstdlib>
#include <memory>
#include <thrust/device_vector.h>
#include <vector>

void deletesDeviceMemory(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  delete[] d;
  // CHECK: :[[@LINE-1]]:3: warning: 'delete' cannot release device memory [cuda-mismatched-free]
  // CHECK: :[[@LINE-3]]:3: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:3: note: fix: release it with 'cudaFree'
}

struct Staging {
  Staging(int n) { cudaHostAlloc((void **)&pinned, n, cudaHostAllocDefault); }
  ~Staging() { cudaFree(pinned); }
  // CHECK: :[[@LINE-1]]:16: warning: 'cudaFree' cannot release pinned host memory [cuda-mismatched-free]
  // CHECK: :[[@LINE-3]]:20: note: allocated by 'cudaHostAlloc' here
  // CHECK: :[[@LINE+4]]:30: note: in this call of 'Staging'
  // CHECK: :[[@LINE-4]]:16: note: fix: release it with 'cudaFreeHost'
  char *pinned;
};
void usesStaging() { Staging staging(64); }

#define SAFE_FREE(p)                                                           \
  if (p) {                                                                     \
    free(p);                                                                   \
    p = NULL;                                                                  \
  }
void managedInMacro() {
  int *m = NULL;
  cudaMallocManaged(&m, 64 * sizeof(int));
  SAFE_FREE(m);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' cannot release managed memory [cuda-mismatched-free]
  // CHECK: :[[@LINE-3]]:3: note: allocated by 'cudaMallocManaged' here
  // CHECK: :[[@LINE-3]]:3: note: release it with 'cudaFree'; no fix is offered because the code is in a macro
}

void vectorsMemory(int n) {
  thrust::device_vector<int> v(n);
  int *raw = thrust::raw_pointer_cast(v.data());
  cudaFree(raw);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' cannot release memory that a container owns [cuda-mismatched-free]
}

void listOfBuffers(int n) {
  std::vector<void *> buffers;
  for (int i = 0; i < n; ++i)
    buffers.push_back(malloc(64));
  for (void *buffer : buffers)
    cudaFreeHost(buffer);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaFreeHost' cannot release host memory [cuda-mismatched-free]
}

void defaultDeleter() {
  float *d;
  cudaMalloc(&d, 64 * sizeof(float));
  std::unique_ptr<float[]> owner(d);
  // CHECK: :[[@LINE-1]]:28: warning: the smart pointer's 'delete' cannot release device memory [cuda-mismatched-free]
}

void lambdaDeleter() {
  float *pinned;
  cudaMallocHost(&pinned, 64 * sizeof(float));
  std::shared_ptr<float> owner(pinned, [](float *p) { cudaFree(p); });
  // CHECK: :[[@LINE-1]]:55: warning: 'cudaFree' cannot release pinned host memory [cuda-mismatched-free]
}

void addressOfPointer() {
  float *d;
  cudaMalloc(&d, 64 * sizeof(float));
  cudaFree(&d);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' cannot release a variable [cuda-mismatched-free]
}

template <typename T> void upload(T *device, const T *host, int n) {
  cudaMalloc(&device, n * sizeof(T));
  // CHECK: :[[@LINE-1]]:3: warning: the allocation is stored in the parameter 'device', which is a copy, and is lost on return [cuda-mismatched-free]
  cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
}
void losesAllocation(const float *host) {
  float *d = nullptr;
  upload(d, host, 8);
}

void freesDeviceTableOnHost(int n) {
  float **table = (float **)malloc(n * sizeof(float *));
  for (int i = 0; i < n; ++i)
    cudaMalloc(&table[i], 64 * sizeof(float));
  for (int i = 0; i < n; ++i)
    cudaFree(table[i]);
  cudaFree(table);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' cannot release host memory [cuda-mismatched-free]
}

void pinnedOrNot(bool pin) {
  float *h;
  if (pin)
    cudaMallocHost(&h, 64 * sizeof(float));
  else
    h = (float *)malloc(64 * sizeof(float));
  pin ? (void)cudaFreeHost(h) : free(h);
}

void fallsBackToMalloc() {
  void *h;
  const bool pinned = cudaMallocHost(&h, 64) == cudaSuccess;
  if (!pinned)
    h = malloc(64);
  if (pinned)
    cudaFreeHost(h);
  else
    free(h);
}

void registeredIsStillMalloc() {
  void *h = malloc(64);
  cudaHostRegister(h, 64, 0);
  cudaHostUnregister(h);
  free(h);
}

void parameterIsScratch(float *scratch) {
  cudaMalloc(&scratch, 64 * sizeof(float));
  cudaFree(scratch);
}

float *parameterIsReturned(float *p) {
  if (!p)
    cudaMalloc(&p, 64 * sizeof(float));
  return p;
}

void streamOrdered(cudaStream_t stream) {
  void *d;
  cudaMallocAsync(&d, 64, stream);
  cudaFree(d);
}

void rightDeleter() {
  float *d;
  cudaMalloc(&d, 64 * sizeof(float));
  std::unique_ptr<float, decltype(&cudaFree)> owner(d, cudaFree);
}

template <typename T> void neverInstantiated(T *pointer, size_t bytes, bool pinned) {
  pinned ? cudaMallocHost(&pointer, bytes) : cudaMalloc((void **)&pointer, bytes);
  // CHECK: :[[@LINE-1]]:12: warning: the allocation is stored in the parameter 'pointer'
}
template <typename T> void byReference(T *&pointer, size_t bytes) { cudaMalloc(&pointer, bytes); }

// Other files may write it too, but this allocation and this release do not match.
int *sharedStaging;
void openStaging() { cudaMallocHost(&sharedStaging, 8 * sizeof(int)); }
void closeStaging() { cudaFree(sharedStaging); }
// CHECK: :[[@LINE-1]]:23: warning: 'cudaFree' cannot release pinned host memory
// CHECK: note: unsafe fix: release it with 'cudaFreeHost'

// All pairs share their fields, so what one holds says nothing of another.
void fillPair(std::pair<int, float *> &named) { named.second = (float *)malloc(32); }
void releasePairs(std::vector<std::pair<int, float *>> &pool) {
  for (auto &entry : pool)
    cudaFree(entry.second);
}
