// A helper that serves the host too is repaired at the call that passes device memory.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <thrust/extrema.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

template <class Iterator> Iterator distinct(Iterator first, Iterator last) { return thrust::unique(first, last); }
template <class T> T total(const T *values, int n) { return thrust::reduce(values, values + n, T(0)); }
static int largest(const int *values, int n) { return *thrust::max_element(values, values + n); }

#define EXPECT_EQ(actual, wanted) do { if ((actual) != (wanted)) std::puts("failed: " #actual); } while (0)

struct Twice {
  __device__ int operator()(int x) const { return 2 * x; }
};
struct Square {
  __device__ int operator()(int x) const { return x * x; }
};

int main() {
  int host[4] = {1, 1, 5, 2}, *device, *managed;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  const int n = distinct(device, device + 4) - device, m = distinct(host, host + 4) - host;
  std::printf("%d %d, %d %d\n", total(device, n), total(host, m), largest(device, n), largest(host, m));
  EXPECT_EQ(thrust::reduce(device, device + 2), 6);

  // A functor that only the GPU has moves its call there, or gets a mark for the host.
  cudaMallocManaged(&managed, sizeof(int));
  *managed = 3;
  thrust::transform(managed, managed + 1, managed, Twice());
  thrust::transform(host, host + 3, host, Square());
  std::printf("%d %d\n", *managed, host[1]);
  cudaFree(managed);
  cudaFree(device);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/extrema.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/unique.h>
#include <thrust/device_ptr.h>
#include <iterator>

template <class Iterator> Iterator distinct(Iterator first, Iterator last) { return thrust::unique(first, last); }
template <class Pointer, class T = typename std::iterator_traits<Pointer>::value_type> T total(Pointer values, int n) { return thrust::reduce(values, values + n, T(0)); }
template <class Pointer>
static int largest(Pointer values, int n) { return *thrust::max_element(values, values + n); }

#define EXPECT_EQ(actual, wanted) do { if ((actual) != (wanted)) std::puts("failed: " #actual); } while (0)

struct Twice {
  __device__ int operator()(int x) const { return 2 * x; }
};
struct Square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

int main() {
  int host[4] = {1, 1, 5, 2}, *device, *managed;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  const int n = thrust::raw_pointer_cast(distinct(thrust::device_pointer_cast(device), thrust::device_pointer_cast(device + 4))) - device, m = distinct(host, host + 4) - host;
  std::printf("%d %d, %d %d\n", total(thrust::device_pointer_cast(device), n), total(host, m), largest(thrust::device_pointer_cast(device), n), largest(host, m));
  EXPECT_EQ(thrust::reduce(thrust::device_pointer_cast(device), thrust::device_pointer_cast(device + 2)), 6);

  // A functor that only the GPU has moves its call there, or gets a mark for the host.
  cudaMallocManaged(&managed, sizeof(int));
  *managed = 3;
  thrust::transform(thrust::device_pointer_cast(managed), thrust::device_pointer_cast(managed + 1), thrust::device_pointer_cast(managed), Twice());
  thrust::transform(host, host + 3, host, Square());
  std::printf("%d %d\n", *managed, host[1]);
  cudaFree(managed);
  cudaFree(device);
}
//--- output.txt
8 8, 5 5
6 25
