// The code's own KernelArray is used where it suffices, and ours stays out of its way elsewhere.
// RUN: %repair
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

template <typename T> struct KernelArray {
  T *first;
  size_t count;
  KernelArray(thrust::device_vector<T> &v) : first(v.data().get()), count(v.size()) {}
  __device__ T &operator[](size_t i) const { return first[i]; }
  __device__ size_t size() const { return count; }
};

__global__ void number(thrust::device_vector<int> &v) {
  if (threadIdx.x < v.size()) v[threadIdx.x] = threadIdx.x;
}
__global__ void wrap(thrust::device_vector<int> &v) { v.front() = v.back() + 1; }

int main() {
  thrust::device_vector<int> v(3);
  number<<<1, 4>>>(v);
  wrap<<<1, 1>>>(v);
  std::printf("%d %d\n", int(v[0]), int(v[1]));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#define THRUST_TIDY_NO_GLOBAL_NAMES
#include "thrust_tidy/kernel_array.h"

template <typename T> struct KernelArray {
  T *first;
  size_t count;
  KernelArray(thrust::device_vector<T> &v) : first(v.data().get()), count(v.size()) {}
  __device__ T &operator[](size_t i) const { return first[i]; }
  __device__ size_t size() const { return count; }
};

__global__ void number(KernelArray<int> v) {
  if (threadIdx.x < v.size()) v[threadIdx.x] = threadIdx.x;
}
__global__ void wrap(thrust_tidy::KernelArray<int> v) { v.front() = v.back() + 1; }

int main() {
  thrust::device_vector<int> v(3);
  number<<<1, 4>>>(v);
  wrap<<<1, 1>>>(v);
  std::printf("%d %d\n", int(v[0]), int(v[1]));
}
//--- output.txt
3 1
