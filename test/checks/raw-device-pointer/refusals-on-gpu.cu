// A call moves to the GPU only if nvcc compiles it there and the result stays the same.
// RUN: not %thrust-tidy --checks=-*,thrust-raw-device-pointer %s -- -std=c++17 | FileCheck %s
// RUN: not %thrust-tidy --checks=-*,thrust-raw-device-pointer %s -- -std=c++17 -D__CUDACC_RELAXED_CONSTEXPR__ \
// RUN:   | FileCheck %s --check-prefix=RELAXED
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cuda/std/functional>
#include <iterator>
#include <thrust/copy.h>
#include <thrust/for_each.h>
#include <thrust/generate.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#define BOTH __host__ __device__
template <class T = int> static T *allocate() {
  T *d;
  cudaMalloc(&d, 8 * sizeof(T));
  return d;
}

constexpr int primes[4] = {2, 3, 5, 7}, limit = 9;
struct Relu { BOTH int operator()(int x) const { return std::max(x, 0); } };
struct AnyRelu { template <class T> BOTH T operator()(T x) const { return std::max(x, T(0)); } };
struct Prime { BOTH int operator()(int i) const { return primes[i]; } };
struct Noise { BOTH int operator()(int x) const { return x + rand(); } };
struct Fine { BOTH int operator()(int x) { return std::sqrt(float(std::abs(x))) + min(x, limit) + by; } int by; };
void hostOnlyCode() {
  int *d = allocate();
  thrust::transform(d, d + 8, d, Relu());
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor cannot run on the GPU
  // RELAXED: :[[@LINE-2]]:{{.*}} note: fix:
  thrust::transform(d, d + 8, d, AnyRelu());
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor cannot run on the GPU
  thrust::transform(d, d + 8, d, Prime());
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor cannot run on the GPU
  // RELAXED: :[[@LINE-2]]:{{.*}} because its functor cannot run on the GPU
  thrust::transform(d, d + 8, d, Noise());
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor cannot run on the GPU
  thrust::transform(d, d + 8, d, cuda::std::not_fn(Prime()));
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor cannot run on the GPU
  thrust::transform(d, d + 8, d, Fine{1});
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix:
  thrust::transform_reduce(d, d + 8, [] __device__(int x) { return x; }, 0, thrust::plus<int>());
  // CHECK: :[[@LINE-1]]:{{.*}} because nvcc also needs the lambda's return type written
  thrust::sort(std::make_reverse_iterator(d + 8), std::make_reverse_iterator(d));
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU cannot use an iterator of the standard library
}

struct Item { int key; bool operator>(const Item &other) const { return key > other.key; } };
void hostOnlyElements() {
  Item *items = allocate<Item>();
  thrust::sort(items, items + 8, thrust::greater<Item>());
  // CHECK: :[[@LINE-1]]:{{.*}} because the operations of its elements cannot run on the GPU
  auto *numbers = allocate<std::complex<float>>();
  thrust::reduce(numbers, numbers + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} because the operations of its elements cannot run on the GPU
}

class Scaler {
  struct Triple { BOTH int operator()(int x) const { return 3 * x; } };

public:
  void hiddenTypes() {
    int *d = allocate();
    thrust::transform(d, d + 8, d, Triple());
    // CHECK: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
    struct Square { BOTH int operator()(int x) const { return x * x; } };
    thrust::transform(d, d + 8, d, Square());
    // CHECK: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
    enum Colour { Red };
    Colour *colours = allocate<Colour>();
    thrust::sort(colours, colours + 8);
    // CHECK: :[[@LINE-1]]:{{.*}} because nvcc sends no local or private type to the GPU
  }
};

template <class T> struct NextId { T next; BOTH T operator()() { return next++; } };
struct Tally { int *bins; BOTH void operator()(int x) const { ++bins[x]; } };
struct Lookup { int *table; BOTH int operator()(int x) const { return table[x]; } };
struct Print { BOTH void operator()(int x) const { printf("%d\n", x); } };
struct AddSquare { BOTH int operator()(int sum, int x) const { return sum + x * x; } };
struct Latest { BOTH int operator()(int a, int b) const { return b ? b : a; } };
struct LatestPositive { BOTH int operator()(int a, int b) const { return b > 0 ? b : a; } };
struct Second { BOTH int operator()(int, int b) const { return b; } };
struct Power { BOTH float operator()(float a, float b) const { return powf(a, b); } };
struct Least { BOTH float operator()(float a, float b) const { return fminf(a, b); } };
struct Larger { BOTH int operator()(int a, int b) const { return a < b ? b : a; } };
void order() {
  int *d = allocate(), *other = allocate(), sum = 0;
  thrust::generate(d, d + 8, NextId<int>{1});
  // CHECK: :[[@LINE-1]]:{{.*}} because each thread would change its own copy of the functor
  thrust::transform(d, d + 8, d, [sum] BOTH(int x) mutable { return sum += x; });
  // CHECK: :[[@LINE-1]]:{{.*}} because each thread would change its own copy of the functor
  thrust::for_each(d, d + 8, Tally{other});
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor has effects whose order the GPU would not keep
  thrust::transform(d, d + 8, d, Lookup{other});
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix:
  thrust::for_each(d, d + 8, Print());
  // CHECK: :[[@LINE-1]]:{{.*}} because its functor has effects whose order the GPU would not keep
  thrust::reduce(d, d + 8, 0, AddSquare());
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU would group the terms differently, which may change the result of its operator
  thrust::reduce(d, d + 8, 0, Latest());
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU would group the terms differently
  thrust::reduce(d, d + 8, 0, LatestPositive());
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU would group the terms differently
  thrust::reduce(d, d + 8, 0, Second());
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU would group the terms differently
  thrust::reduce(d, d + 8, 0, Power());
  // CHECK: :[[@LINE-1]]:{{.*}} because the GPU would group the terms differently
  thrust::reduce(d, d + 8, 0, Least());
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix:
  thrust::reduce(d, d + 8, 0, Larger());
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix:
  thrust::copy(d + 1, d + 8, d);
  // CHECK: :[[@LINE-1]]:{{.*}} because its output overlaps its input
  thrust::copy(d + 4, d + 8, d);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix:
}

__global__ void produce(int *values) {}
void streams() {
  cudaStream_t stream, second;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  int *d = allocate();
  produce<<<1, 4, 0, stream>>>(d);
  produce<<<1, 4, 0, second>>>(d + 4);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} because it would not wait for the work on another stream
  cudaStreamSynchronize(second);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix: pass the policy 'thrust::cuda::par.on(stream)'
  cudaStreamSynchronize(stream);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix: wrap
}

void unseen(int *values);
void streamsThatMayBeBusy(bool waits) {
  cudaStream_t stream, second;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  int *d = allocate();
  produce<<<1, 8, 0, stream>>>(d);
  if (waits)
    cudaStreamSynchronize(stream);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} note: fix: pass the policy 'thrust::cuda::par.on(stream)'
  stream = second;
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} because it would not wait for the work on another stream
  cudaDeviceSynchronize();
  unseen(d);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} because it would not wait for the work on another stream
}

void streamsOfUnknownKind(unsigned flags) {
  cudaStream_t stream, second;
  cudaStreamCreateWithFlags(&stream, flags);
  cudaStreamCreateWithFlags(&second, flags);
  int *d = allocate();
  produce<<<1, 4, 0, stream>>>(d);
  produce<<<1, 4, 0, second>>>(d + 4);
  thrust::sort(d, d + 8);
  // CHECK: :[[@LINE-1]]:{{.*}} because it would not wait for the work on another stream
}
