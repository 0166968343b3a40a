// A launch goes on giving the kernel what it gave, beside a view struct and a converter of the code's own.
// RUN: %repair
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;

template <class T> struct KernelArray { T *_array; int _size; };
template <class T> KernelArray<T> convertToKernel(thrust::device_vector<T> &v) {
  return {thrust::raw_pointer_cast(&v[0]), int(v.size())};
}
__global__ void count(KernelArray<int> cells) { cells._array[threadIdx.x] = threadIdx.x + cells._size; }

__global__ void mirror(Ints from, Ints to) { to[threadIdx.x] = from[from.size() - 1 - threadIdx.x]; }
__global__ void total(Ints terms, int *sum) { atomicAdd(sum, terms[threadIdx.x]); }
__global__ void bump(Ints *cells) {
  auto first{(*cells)[0]};
  first += 10;
}
__global__ void cell(const int *rows, int row, int column, int *out) { *out = rows[row * 2 + column]; }

void addUp(const Ints &terms, Ints &sum) { total<<<1, terms.size()>>>(terms, sum); }
void bumpThrough(Ints *cells) { bump<<<1, 1>>>(cells); }

int main() {
  Ints cells(4), sum(1), picked(1);
  count<<<1, 4>>>(convertToKernel(cells));
  mirror<<<1, 4>>>(cells, cells);
  bumpThrough(&cells);
  addUp(cells, sum);
  addUp(Ints(1, 100), sum);
  total<<<1, 2>>>(Ints(2, 1000), sum);
  cell<<<1, 1>>>(cells, 1, 0, &picked[0]);
  std::printf("%d %d %d\n", int(cells[0]), int(sum[0]), int(picked[0]));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#define THRUST_TIDY_NO_GLOBAL_NAMES
#include "thrust_tidy/kernel_array.h"

using Ints = thrust::device_vector<int>;

template <class T> struct KernelArray { T *_array; int _size; };
template <class T> KernelArray<T> convertToKernel(thrust::device_vector<T> &v) {
  return {thrust::raw_pointer_cast(&v[0]), int(v.size())};
}
__global__ void count(KernelArray<int> cells) { cells._array[threadIdx.x] = threadIdx.x + cells._size; }

__global__ void mirror(thrust_tidy::KernelArray<int> from, thrust_tidy::KernelArray<int> to) { to[threadIdx.x] = from[from.size() - 1 - threadIdx.x]; }
__global__ void total(thrust_tidy::KernelArray<const int> terms, int *sum) { atomicAdd(sum, terms[threadIdx.x]); }
__global__ void bump(thrust_tidy::KernelArray<int> cells) {
  auto &first{cells[0]};
  first += 10;
}
__global__ void cell(const int *rows, int row, int column, int *out) { *out = rows[row * 2 + column]; }

void addUp(const Ints &terms, Ints &sum) { total<<<1, terms.size()>>>(terms, thrust::raw_pointer_cast(sum.data())); }
void bumpThrough(Ints *cells) { bump<<<1, 1>>>(*cells); }

int main() {
  Ints cells(4), sum(1), picked(1);
  count<<<1, 4>>>(convertToKernel(cells));
  auto cells_copy = cells;
  mirror<<<1, 4>>>(cells_copy, cells);
  bumpThrough(&cells);
  addUp(cells, sum);
  addUp(Ints(1, 100), sum);
  auto argument1 = Ints(2, 1000);
  total<<<1, 2>>>(argument1, thrust::raw_pointer_cast(sum.data()));
  cell<<<1, 1>>>(thrust::raw_pointer_cast(cells.data()), 1, 0, thrust::raw_pointer_cast(picked.data()));
  std::printf("%d %d %d\n", int(cells[0]), int(sum[0]), int(picked[0]));
}
//--- output.txt
17 2132 5
