// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <cuda.h>
#include <map>
#include <memory>
#include <stdexcept>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

#define TRY(call)                                                              \
  do {                                                                         \
    if (cudaError_t status = (call); status != cudaSuccess)                    \
      throw std::runtime_error(cudaGetErrorString(status));                    \
  } while (0)

struct CudaDeleter {
  void operator()(void *p) const { cudaFree(p); }
};
template <typename T> std::unique_ptr<T[], CudaDeleter> makeDevice(size_t n) {
  void *raw = nullptr;
  TRY(cudaMalloc(&raw, n * sizeof(T)));
  return std::unique_ptr<T[], CudaDeleter>(static_cast<T *>(raw));
}
float smartPointer(size_t n) {
  auto weights = makeDevice<float>(n);
  return thrust::reduce(weights.get(), weights.get() + n);
  // CHECK: :[[@LINE-1]]:10: warning: 'weights.get()' points to device memory, but 'thrust::reduce' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-7]]:7: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-4]]:18: note: in this call of 'makeDevice'
  // CHECK: :[[@LINE-4]]:10: note: fix: wrap the device pointers in 'thrust::device_pointer_cast'
}

static unsigned *cellKeys;
static void prepareCells(int n) { TRY(cudaMalloc((void **)&cellKeys, n * sizeof(unsigned))); }
void fileScopeGlobal(int n) {
  static bool ready = false;
  if (!ready)
    prepareCells(n);
  ready = true;
  thrust::sequence(cellKeys, cellKeys + n);
  // CHECK: :[[@LINE-1]]:3: warning: 'cellKeys' points to device memory, but 'thrust::sequence' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-8]]:39: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:3: note: fix: wrap the device pointers in 'thrust::device_pointer_cast'
}

void onePerStream(int n) {
  int *parts[4];
  for (int s = 0; s < 4; ++s)
    cudaMalloc(&parts[s], n * sizeof(int));
  for (int s = 0; s < 4; ++s)
    thrust::sort(parts[s], parts[s] + n);
    // CHECK: :[[@LINE-1]]:5: warning: 'parts[s]' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
    // CHECK: :[[@LINE-4]]:5: note: allocated by 'cudaMalloc' here
    // CHECK: :[[@LINE-3]]:5: note: fix: wrap the device pointers in 'thrust::device_pointer_cast'
}

void vectorOfPointers(int n, int gpus) {
  std::vector<double *> shards(gpus);
  for (auto &shard : shards)
    cudaMalloc(&shard, n * sizeof(double));
  for (double *shard : shards)
    thrust::fill_n(shard, n, 0.0);
    // CHECK: :[[@LINE-1]]:5: warning: 'shard' points to device memory, but 'thrust::fill_n' will run on the host [thrust-raw-device-pointer]
}

void pingPong(int n, int steps) {
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  while (steps--) {
    thrust::inclusive_scan(in, in + n, out);
    // CHECK: :[[@LINE-1]]:5: warning: 'in' points to device memory, but 'thrust::inclusive_scan' will run on the host [thrust-raw-device-pointer]
    std::swap(in, out);
  }
}

void countingIntoRaw(thrust::device_vector<int> &ranks) {
  int *raw = thrust::raw_pointer_cast(&ranks[0]);
  thrust::counting_iterator<int> zero(0);
  thrust::transform(zero, zero + ranks.size(), raw, thrust::negate<int>());
  // CHECK: :[[@LINE-1]]:3: warning: 'raw' points to device memory, but 'thrust::transform' will run on the host [thrust-raw-device-pointer]
}

void pitchedRow(int width, int height) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  for (int y = 0; y < height; ++y) {
    auto *row = reinterpret_cast<float *>(reinterpret_cast<char *>(image) + y * pitch);
    thrust::sort(&row[0], &row[width]);
    // CHECK: :[[@LINE-1]]:5: warning: '&row[0]' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
  }
}

long driverAllocation(int n) {
  CUdeviceptr handle;
  cuMemAlloc(&handle, n * sizeof(int));
  int *flags = (int *)handle;
  return thrust::count(flags, flags + n, 1);
  // CHECK: :[[@LINE-1]]:10: warning: 'flags' points to device memory, but 'thrust::count' will run on the host [thrust-raw-device-pointer]
}

class Histogram {
public:
  void resize(int bins) {
    cudaFree(counts);
    cudaMalloc(&counts, bins * sizeof(int));
    size = bins;
  }
  int *begin() const { return counts; }
  int *end() const { return counts + size; }
  int total() const { return thrust::reduce(begin(), end()); }
  // CHECK: :[[@LINE-1]]:30: warning: 'begin()' points to device memory, but 'thrust::reduce' will run on the host [thrust-raw-device-pointer]

private:
  int *counts = nullptr;
  int size = 0;
};

void insideHostLambda(int n) {
  int *d;
  cudaMalloc(&d, n * sizeof(int));
  auto order = [&] { thrust::stable_sort(d, d + n); };
  // CHECK: :[[@LINE-1]]:22: warning: 'd' points to device memory, but 'thrust::stable_sort' will run on the host [thrust-raw-device-pointer]
  order();
}

void inTryBlock(int n) {
  int *d = nullptr;
  try {
    TRY(cudaMalloc(&d, n * sizeof(int)));
    using namespace thrust;
    exclusive_scan(d, d + n, d);
    // CHECK: :[[@LINE-1]]:5: warning: 'd' points to device memory, but 'thrust::exclusive_scan' will run on the host [thrust-raw-device-pointer]
  } catch (const std::exception &) {
    cudaFree(d);
  }
}

void namedBuffers(int n) {
  std::map<int, float *> buffers;
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  buffers[0] = d;
  thrust::sort(d, d + n);
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
}

void integerArithmetic(int n) {
  char *pool;
  cudaMalloc(&pool, 1 << 20);
  int *aligned = (int *)(((uintptr_t)pool + 255) & ~uintptr_t(255));
  thrust::sort(aligned, aligned + n);
  // CHECK: :[[@LINE-1]]:3: warning: 'aligned' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
}

void managedIsFine(int n) {
  int *m;
  cudaMallocManaged(&m, n * sizeof(int));
  thrust::sort(m, m + n);
}

void policyInVariable(int n, cudaStream_t stream) {
  auto weights = makeDevice<float>(n);
  auto policy = thrust::cuda::par.on(stream);
  thrust::sort(policy, weights.get(), weights.get() + n);
}

void pointerIsReused(int n) {
  int *p;
  cudaMalloc(&p, n * sizeof(int));
  cudaFree(p);
  p = new int[n];
  thrust::sort(p, p + n);
}

static void sortEither(int *p, int n, bool onGpu) {
  if (onGpu)
    thrust::sort(thrust::device, p, p + n);
  else
    thrust::sort(p, p + n);
}
void chosenByFlag(int n) {
  int *d, *h = new int[n];
  cudaMalloc(&d, n * sizeof(int));
  sortEither(d, n, true);
  sortEither(h, n, false);
}

void chosenAtRunTime(int n, int backend) {
  int *p;
  if (backend == 1)
    cudaMalloc(&p, n * sizeof(int));
  else
    p = new int[n];
  if (backend != 1)
    thrust::sort(p, p + n);
}

void sortsPointersThemselves(int n) {
  float *blocks[3];
  for (float *&block : blocks)
    cudaMalloc(&block, n * sizeof(float));
  thrust::sort(blocks, blocks + 3);
}

void callerUnknown(int *d_keys, int n) { thrust::sort(d_keys, d_keys + n); }

__global__ void sortsInKernel(int *rows, int n) { thrust::sort(thrust::seq, rows, rows + n); }
void launchesSort(thrust::device_vector<int> &v) { sortsInKernel<<<1, 1>>>(v.data().get(), v.size()); }
