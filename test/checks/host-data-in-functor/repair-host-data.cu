// Host data gets a device copy, and a copy back if it is written, as an unsafe fix.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <array>
#include <cstdio>
#include <cstdlib>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <vector>

const thrust::counting_iterator<int> zero(0);
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

struct Totals { int sum, last; };
struct Tally {
  Totals *totals;
  const int *terms;
  Tally(Totals *t, const int *values) { totals = t; terms = values; }
  __host__ __device__ void operator()(int i) const {
    if (i == 2) totals->last = terms[i];
  }
};

struct Scatter {
  std::vector<int> from;
  std::vector<int> &to;
  __device__ void operator()(int i) const { to[from.at(i)] = i + 1; }
};

struct Negate {
  int *values;
  explicit Negate(std::vector<int> &v) : values(v.data()) {}
  __device__ void operator()(int i) const { values[i] = -values[i]; }
};

struct Shift {
  const Totals *by;
  int *out;
  __device__ void operator()(int i) const { out[i] += by->last; }
};

template <class T> void halve(T (&values)[2]) {
  each<<<1, 2>>>([&] __device__(int i) { values[i] /= 2; });
}

int main(int argc, char **) {
  int terms[] = {4, 5, 6};
  Totals totals{0, 0};
  thrust::for_each_n(thrust::host, zero, 3, Tally(&totals, terms));
  totals.last = 0;
  thrust::for_each_n(thrust::device, zero, 3, Tally(&totals, terms));
  std::printf("%d\n", totals.last);

  std::vector<int> order{2, 0, 1}, ranks(3);
  Scatter scatter{order, ranks};
  order.clear();
  each<<<1, 3>>>(scatter);
  each<<<1, 2>>>(Negate(ranks));
  std::printf("%d %d %d\n", ranks[0], ranks[1], ranks[2]);

  const int n = 3;
  int *squares = static_cast<int *>(std::malloc(n * sizeof(int)));
  int hits = 0;
  if (argc > 0)
    each<<<1, n>>>([&] __device__(int i) {
      terms[i] += ranks[i];
      if (terms[i] == 2) atomicAdd(&hits, 1);
    });
  each<<<1, n>>>([=] __device__(int i) { squares[i] = i * i; });
  std::printf("%d %d %d\n", terms[2], hits, squares[2]);
  std::free(squares);

  int whole[] = {3, 5};
  float real[] = {3, 5};
  halve(whole);
  halve(real);
  std::printf("%d %.1f\n", whole[1], real[1]);

  // The host must not follow the pointer that the second object gets.
  int *out;
  Totals *onDevice;
  cudaMalloc(&out, sizeof(int));
  cudaMalloc(&onDevice, sizeof(Totals));
  cudaMemcpy(onDevice, &totals, sizeof(Totals), cudaMemcpyHostToDevice);
  std::array<int, 1> start{30};
  each<<<1, 1>>>([&] __device__(int i) { out[i] = start[i]; });
  each<<<1, 1>>>(Shift{&totals, out});
  each<<<1, 1>>>(Shift{onDevice, out});
  cudaMemcpy(&hits, out, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", hits);
}
//--- fixed/main.cu
#include <array>
#include <cstdio>
#include <cstdlib>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <vector>
#include <thrust/device_vector.h>
#include <thrust/copy.h>
#include "thrust_tidy/kernel_array.h"

const thrust::counting_iterator<int> zero(0);
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

struct Totals { int sum, last; };
struct Tally {
  Totals *totals;
  const int *terms;
  Tally(Totals *t, const int *values) { totals = t; terms = values; }
  __host__ __device__ void operator()(int i) const {
    if (i == 2) totals->last = terms[i];
  }
};

struct Scatter {
  KernelArray<const int> from;
  KernelArray<int> to;
  __device__ void operator()(int i) const { to[from[i]] = i + 1; }
};

struct Negate {
  int *values;
  explicit Negate(KernelArray<int> v) : values(v.data()) {}
  __device__ void operator()(int i) const { values[i] = -values[i]; }
};

struct Shift {
  const Totals *by;
  int *out;
  __device__ void operator()(int i) const { out[i] += by->last; }
};

template <class T> void halve(T (&values)[2]) {
  thrust::device_vector<T> d_values(values, values + sizeof(values) / sizeof(values[0]));
  auto values_ptr = thrust::raw_pointer_cast(d_values.data());
  each<<<1, 2>>>([=] __device__(int i) { values_ptr[i] /= 2; });
  cudaDeviceSynchronize();
  thrust::copy(d_values.begin(), d_values.end(), values);
}

int main(int argc, char **) {
  int terms[] = {4, 5, 6};
  Totals totals{0, 0};
  thrust::for_each_n(thrust::host, zero, 3, Tally(&totals, terms));
  totals.last = 0;
  thrust::device_vector<Totals> d_totals(&totals, &totals + 1);
  thrust::device_vector<int> d_terms(terms, terms + sizeof(terms) / sizeof(terms[0]));
  thrust::for_each_n(thrust::device, zero, 3, Tally(thrust::raw_pointer_cast(d_totals.data()), thrust::raw_pointer_cast(d_terms.data())));
  thrust::copy(d_totals.begin(), d_totals.end(), &totals);
  std::printf("%d\n", totals.last);

  std::vector<int> order{2, 0, 1}, ranks(3);
  thrust::device_vector<int> d_ranks(ranks.begin(), ranks.end());
  thrust::device_vector<int> d_order(order.begin(), order.end());
  Scatter scatter{d_order, d_ranks};
  order.clear();
  each<<<1, 3>>>(scatter);
  cudaDeviceSynchronize();
  thrust::copy(d_ranks.begin(), d_ranks.end(), ranks.begin());
  thrust::device_vector<int> d_ranks2(ranks.begin(), ranks.end());
  each<<<1, 2>>>(Negate(d_ranks2));
  cudaDeviceSynchronize();
  thrust::copy(d_ranks2.begin(), d_ranks2.end(), ranks.begin());
  std::printf("%d %d %d\n", ranks[0], ranks[1], ranks[2]);

  const int n = 3;
  int *squares = static_cast<int *>(std::malloc(n * sizeof(int)));
  int hits = 0;
  if (argc > 0) {
    thrust::device_vector<int> d_terms2(terms, terms + sizeof(terms) / sizeof(terms[0]));
    auto terms_ptr = thrust::raw_pointer_cast(d_terms2.data());
    thrust::device_vector<int> d_ranks3(ranks.begin(), ranks.end());
    auto ranks_view = convertToKernel(d_ranks3);
    thrust::device_vector<int> d_hits(&hits, &hits + 1);
    auto hits_ptr = thrust::raw_pointer_cast(d_hits.data());
    each<<<1, n>>>([=] __device__(int i) {
      terms_ptr[i] += ranks_view[i];
      if (terms_ptr[i] == 2) atomicAdd(&(*hits_ptr), 1);
    });
    cudaDeviceSynchronize();
    thrust::copy(d_terms2.begin(), d_terms2.end(), terms);
    thrust::copy(d_hits.begin(), d_hits.end(), &hits);
  }
  thrust::device_vector<int> d_squares(squares, squares + (n * sizeof(int)) / sizeof(*squares));
  auto squares_ptr = thrust::raw_pointer_cast(d_squares.data());
  each<<<1, n>>>([=] __device__(int i) { squares_ptr[i] = i * i; });
  cudaDeviceSynchronize();
  thrust::copy(d_squares.begin(), d_squares.end(), squares);
  std::printf("%d %d %d\n", terms[2], hits, squares[2]);
  std::free(squares);

  int whole[] = {3, 5};
  float real[] = {3, 5};
  halve(whole);
  halve(real);
  std::printf("%d %.1f\n", whole[1], real[1]);

  // The host must not follow the pointer that the second object gets.
  int *out;
  Totals *onDevice;
  cudaMalloc(&out, sizeof(int));
  cudaMalloc(&onDevice, sizeof(Totals));
  cudaMemcpy(onDevice, &totals, sizeof(Totals), cudaMemcpyHostToDevice);
  std::array<int, 1> start{30};
  thrust::device_vector<int> d_start(start.begin(), start.end());
  auto start_ptr = thrust::raw_pointer_cast(d_start.data());
  each<<<1, 1>>>([=] __device__(int i) { out[i] = start_ptr[i]; });
  thrust::device_vector<Totals> d_totals2(&totals, &totals + 1);
  each<<<1, 1>>>(Shift{thrust::raw_pointer_cast(d_totals2.data()), out});
  each<<<1, 1>>>(Shift{onDevice, out});
  cudaMemcpy(&hits, out, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", hits);
}
//--- output.txt
6
-2 -3 1
7 2 4
2 2.5
42
