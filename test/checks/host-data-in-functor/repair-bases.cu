// Members that a functor inherits, shares a declaration with, or has from its template.
// RUN: %repair
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void apply(int *value, Body body) { *value = body(*value); }

struct Table {
  Table(const Ints &table) : table(table) {}
  __device__ int at(int i) const { return table[i]; }

protected:
  const Ints &table;
};
struct Next : Table {
  using Table::Table;
  __device__ int operator()(int i) const { return at(i) + 1; }
};
struct Times : Table {
  int factor;
  Times(int factor, const Ints &values) : Table(values), factor(factor) {}
  explicit Times(const Ints &values) : Times(2, values) {}
  __device__ int operator()(int i) const { return table[i] * factor; }
};

template <class T> struct Weights {
  thrust::device_vector<T> weights;
};
template <class T> struct Weigh : Weights<T> {
  __device__ T operator()(int i) const { return this->weights[i]; }
};

struct Options {
  Ints steps{0, 0, 1};
  int offset = 1;
};
struct Configured {
  const Options *options;
  __device__ int step(int i) const { return options->steps[i]; }
};
struct Step : Configured {
  __device__ int operator()(int i) const { return step(i) + options->offset; }
};

struct Sum {
  const Ints &first, &second, *unused;
  __device__ int operator()(int i) const { return first[i] + second[i]; }
};
template <class Vector> struct Generic {
  Vector values;
  Generic(const Vector &values) : values(values) {}
  __device__ int operator()(int i) const { return values[i]; }
};
template <class T> struct Deduced {
  const thrust::device_vector<T> &values;
  Deduced(const thrust::device_vector<T> &values) : values(values) {}
  __device__ T operator()(int i) const { return values[i]; }
};

int main() {
  Ints same{0, 1, 2, 3, 4}, result(1);
  int *value = result.data().get();
  Options options;
  apply<<<1, 1>>>(value, Next(same));
  apply<<<1, 1>>>(value, Times(same));
  apply<<<1, 1>>>(value, Weigh<int>{{same}});
  apply<<<1, 1>>>(value, Step{{&options}});
  apply<<<1, 1>>>(value, Sum{same, same, nullptr});
  apply<<<1, 1>>>(value, Generic<Ints>(same));
  apply<<<1, 1>>>(value, Deduced(same));
  std::printf("%d\n", int(result[0]));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include "thrust_tidy/kernel_array.h"

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void apply(int *value, Body body) { *value = body(*value); }

struct Table {
  Table(KernelArray<const int> table) : table(table) {}
  __device__ int at(int i) const { return table[i]; }

protected:
  KernelArray<const int> table;
};
struct Next : Table {
  using Table::Table;
  __device__ int operator()(int i) const { return at(i) + 1; }
};
struct Times : Table {
  int factor;
  Times(int factor, KernelArray<const int> values) : Table(values), factor(factor) {}
  explicit Times(KernelArray<const int> values) : Times(2, values) {}
  __device__ int operator()(int i) const { return table[i] * factor; }
};

template <class T> struct Weights {
  KernelArray<const T> weights;
};
template <class T> struct Weigh : Weights<T> {
  __device__ T operator()(int i) const { return this->weights[i]; }
};

struct Options {
  Ints steps{0, 0, 1};
  int offset = 1;
};
struct Configured {
  const Options *options;
  __device__ int step(int i) const { return options_steps[i]; }

  KernelArray<const int> options_steps{};
  int options_offset{};
};
struct Step : Configured {
  __device__ int operator()(int i) const { return step(i) + options_offset; }

  // Reads what the GPU cannot reach; call it for each use there.
  Step forDevice() const {
    Step copy = *this;
    copy.options_steps = options->steps;
    copy.options_offset = options->offset;
    return copy;
  }
};

struct Sum {
  KernelArray<const int> first, second; const Ints *unused;
  __device__ int operator()(int i) const { return first[i] + second[i]; }
};
template <class Vector> struct Generic {
  KernelArray<const typename Vector::value_type> values;
  Generic(KernelArray<const typename Vector::value_type> values) : values(values) {}
  __device__ int operator()(int i) const { return values[i]; }
};
template <class T> struct Deduced {
  KernelArray<const T> values;
  Deduced(KernelArray<const T> values) : values(values) {}
  __device__ T operator()(int i) const { return values[i]; }
};

int main() {
  Ints same{0, 1, 2, 3, 4}, result(1);
  int *value = result.data().get();
  Options options;
  apply<<<1, 1>>>(value, Next(same));
  apply<<<1, 1>>>(value, Times(same));
  apply<<<1, 1>>>(value, Weigh<int>{{same}});
  apply<<<1, 1>>>(value, Step{{&options}}.forDevice());
  apply<<<1, 1>>>(value, Sum{same, same, nullptr});
  apply<<<1, 1>>>(value, Generic<Ints>(same));
  apply<<<1, 1>>>(value, Deduced(convertToKernel(same).as_const()));
  std::printf("%d\n", int(result[0]));
}
//--- output.txt
4
