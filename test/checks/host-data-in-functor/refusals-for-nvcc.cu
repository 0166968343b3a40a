// No edit is made to device code that nvcc would still reject, though Clang accepts it.
// RUN: not %thrust-tidy %s -- -std=c++17 | FileCheck %s
#include <algorithm>
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/generate.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

constexpr int primes[2] = {2, 3};
__device__ int prime(int i) { return primes[i]; }
constexpr int twice(int x) { return 2 * x; }

void hostOnlyNames(Ints &values, std::vector<int> &table, int *out) {
  each<<<1, 2>>>([&] __device__(int i) { out[i] = std::max(table[i], 0); });
  // CHECK-DAG: because nvcc does not have 'max' on the GPU
  each<<<1, 2>>>([&] __device__(int i) { values[i] = prime(i); });
  // CHECK-DAG: because nvcc does not have 'primes' on the GPU
}
__global__ void kernel(Ints &values) { values[0] = twice(threadIdx.x); }
// CHECK-DAG: because nvcc does not have 'twice' on the GPU

void captures(Ints &values) {
  struct Local { int step; } local{1};
  each<<<1, 2>>>([&values, local] __device__(int i) { values[i] = local.step; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
  each<<<1, 2>>>([&values, step = 1] __host__ __device__(int i) { values[i] = step; });
  // CHECK-DAG: because nvcc allows no capture with an initialiser in a '__host__ __device__' lambda
}

template <class T, class = void> void unnamedParameter(thrust::device_vector<T> &values) {
  each<<<1, 2>>>([&] __device__(int i) { values[i] = 0; });
  // CHECK-DAG: because nvcc allows no device lambda in this function
}
template <bool Biased> void discards(Ints &values, Ints &bias) {
  each<<<1, 2>>>([&] __device__(int i) {
    values[i] = 0;
    if constexpr (Biased) values[i] = bias[i];
    // CHECK-DAG: because only a discarded branch uses 'bias'
  });
}
void instantiate(Ints &values) {
  unnamedParameter(values);
  discards<false>(values, values);
}

void localFunctors(Ints &values) {
  struct Clear {
    Ints &values;
    __device__ void operator()(int i) const { values[i] = 0; }
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
  };
  each<<<1, 2>>>(Clear{values});
  struct Negate { int operator()(int x) const { return -x; } };
  thrust::transform(values.begin(), values.end(), values.begin(), Negate());
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
}

struct Counter { int next; int operator()() { return next++; } };
void unmarkedWithState(Ints &values) { thrust::generate(values.begin(), values.end(), Counter{0}); }
// CHECK-DAG: because each thread would change its own copy of the functor

void resultChangesType(thrust::device_vector<float> &values) {
  auto sum = thrust::reduce(values.begin(), values.end(), 0);
  // CHECK-DAG: because the call that takes the result depends on its type
  std::printf("%d\n", sum / 2);
}
