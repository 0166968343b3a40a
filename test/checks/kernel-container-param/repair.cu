// Every form of parameter, use and launch that has a safe fix.
// RUN: %repair
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>

namespace geometry {
struct Cell { int mass, age; };
using Cells = thrust::device_vector<Cell>;
} // namespace geometry
typedef float real;

__global__ void shift(thrust::device_vector<int> &, int = 1);

__global__ void byPointer(geometry::Cells *cells) {
  if (threadIdx.x >= cells->size()) return;
  (*cells)[threadIdx.x].mass *= 2;
  cells->at(threadIdx.x).age += 1;
  cells[0][threadIdx.x].age += 10;
}

__global__ void byValue(thrust::device_vector<real> const in, thrust::device_vector<real> out) {
  out.back() = thrust::reduce(thrust::seq, in.begin(), in.end()) + in.front();
}

__global__ void proxies(thrust::device_vector<int> &values) {
  auto first = values[0];
  auto last = values[values.size() - 1];
  first = last + 1;
  for (auto value : values) value += 100;
  thrust::device_vector<int> &alias = values;
  atomicAdd((alias.data() + 1).get(), 1000);
  auto at = values.begin() + 2;
  auto third = *at;
  third = 7;
  { int values = 3; alias[3] = values; }
}

__host__ __device__ int firstOf(const thrust::device_vector<int> &v) { return v[0]; }
template <typename T> __device__ T lastOf(const thrust::device_vector<T> &v) { return v[v.size() - 1]; }
__device__ void bump(thrust::device_vector<int> *v, int by) { atomicAdd(v->data().get(), by); }

__global__ void helpers(const thrust::device_vector<int> &in, thrust::device_vector<int> *out) {
  bump(out, firstOf(in) + lastOf(in));
}

template <typename T> __global__ void add(thrust::device_vector<T> &to, const thrust::device_vector<T> &from) {
  to[threadIdx.x] += from[threadIdx.x];
}
template <typename T> void addTo(thrust::device_vector<T> &to, const thrust::device_vector<T> &from) {
  add<<<1, 2>>>(to, from);
}
template <class Vector> __global__ void negate(Vector &v) { v[threadIdx.x] = -v[threadIdx.x]; }

__global__ void raw(int *to, const int *from) { to[threadIdx.x] += from[threadIdx.x]; }

struct Body { thrust::device_vector<int> speeds; int drag; };
__global__ void slow(Body *body) { body->speeds[threadIdx.x] -= body->drag; }

#define SHIFT(vector) shift<<<1, (vector).size()>>>(vector)

void show(const thrust::host_vector<int> &values) {
  for (int value : values) std::printf("%d ", value);
  std::puts("|");
}

int main() {
  geometry::Cells cells(2, geometry::Cell{3, 0});
  byPointer<<<1, 4>>>(&cells);
  geometry::Cell cell = cells[1];
  std::printf("%d %d\n", cell.mass, cell.age);

  thrust::device_vector<real> terms(3, 1.5f), sum(1);
  byValue<<<1, 1>>>(terms, sum);
  std::printf("%.1f\n", real(sum[0]));

  thrust::device_vector<int> a(4, 1), b(2, 5);
  shift<<<1, 4>>>(a, 2);
  SHIFT(b);
  proxies<<<1, 1>>>(a);
  show(a);
  helpers<<<1, 1>>>(a, &b);
  std::printf("%d\n", firstOf(b));
  add<<<1, 2>>>(b, a);
  addTo(b, a);
  negate<<<1, 2>>>(b);
  show(b);
  raw<<<1, 2>>>(b, a.data());
  raw<<<1, 1>>>(&b[0], a.data() + 2);
  show(b);

  Body body{thrust::device_vector<int>(2, 9), 4};
  slow<<<1, 2>>>(&body);
  auto *speeds = &body.speeds;
  helpers<<<1, 1>>>(a, speeds);
  show(body.speeds);
}

__global__ void shift(thrust::device_vector<int> &values, int by) { values[threadIdx.x] += by; }
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include "thrust_tidy/kernel_array.h"

namespace geometry {
struct Cell { int mass, age; };
using Cells = thrust::device_vector<Cell>;
} // namespace geometry
typedef float real;

__global__ void shift(KernelArray<int>, int = 1);

__global__ void byPointer(KernelArray<geometry::Cell> cells) {
  if (threadIdx.x >= cells.size()) return;
  cells[threadIdx.x].mass *= 2;
  cells[threadIdx.x].age += 1;
  cells[threadIdx.x].age += 10;
}

__global__ void byValue(KernelArray<const real> in, KernelArray<real> out) {
  out.back() = thrust::reduce(thrust::seq, in.begin(), in.end()) + in.front();
}

__global__ void proxies(KernelArray<int> values) {
  auto &first = values[0];
  auto last = values[values.size() - 1];
  first = last + 1;
  for (auto &value : values) value += 100;
  auto &alias = values;
  atomicAdd((alias.data() + 1), 1000);
  auto at = values.begin() + 2;
  auto &third = *at;
  third = 7;
  { int values = 3; alias[3] = values; }
}

template <class Vector>
__host__ __device__ int firstOf(const Vector &v) { return v[0]; }
template <class Vector, typename T = typename Vector::value_type> __device__ T lastOf(const Vector &v) { return v[v.size() - 1]; }
template <class Vector>
__device__ void bump(Vector *v, int by) { atomicAdd(thrust::raw_pointer_cast(v->data()), by); }

__global__ void helpers(KernelArray<const int> in, KernelArray<int> out) {
  bump(&out, firstOf(in) + lastOf(in));
}

template <typename T> __global__ void add(KernelArray<T> to, KernelArray<const T> from) {
  to[threadIdx.x] += from[threadIdx.x];
}
template <typename T> void addTo(thrust::device_vector<T> &to, const thrust::device_vector<T> &from) {
  add<<<1, 2>>>(convertToKernel(to), convertToKernel(from));
}
template <class Vector> __global__ void negate(Vector v) { v[threadIdx.x] = -v[threadIdx.x]; }

__global__ void raw(int *to, const int *from) { to[threadIdx.x] += from[threadIdx.x]; }

struct Body { thrust::device_vector<int> speeds; int drag; };
__global__ void slow(KernelArray<int> body_speeds, int body_drag) { body_speeds[threadIdx.x] -= body_drag; }

#define SHIFT(vector) shift<<<1, (vector).size()>>>(vector)

void show(const thrust::host_vector<int> &values) {
  for (int value : values) std::printf("%d ", value);
  std::puts("|");
}

int main() {
  geometry::Cells cells(2, geometry::Cell{3, 0});
  byPointer<<<1, 4>>>(cells);
  geometry::Cell cell = cells[1];
  std::printf("%d %d\n", cell.mass, cell.age);

  thrust::device_vector<real> terms(3, 1.5f), sum(1);
  byValue<<<1, 1>>>(terms, sum);
  std::printf("%.1f\n", real(sum[0]));

  thrust::device_vector<int> a(4, 1), b(2, 5);
  shift<<<1, 4>>>(a, 2);
  SHIFT(b);
  proxies<<<1, 1>>>(a);
  show(a);
  helpers<<<1, 1>>>(a, b);
  std::printf("%d\n", firstOf(b));
  add<<<1, 2>>>(convertToKernel(b), convertToKernel(a).as_const());
  addTo(b, a);
  negate<<<1, 2>>>(convertToKernel(b));
  show(b);
  raw<<<1, 2>>>(thrust::raw_pointer_cast(b.data()), thrust::raw_pointer_cast(a.data()));
  raw<<<1, 1>>>(thrust::raw_pointer_cast(b.data()), thrust::raw_pointer_cast(a.data() + 2));
  show(b);

  Body body{thrust::device_vector<int>(2, 9), 4};
  slow<<<1, 2>>>(body.speeds, body.drag);
  auto *speeds = &body.speeds;
  helpers<<<1, 1>>>(a, *speeds);
  show(body.speeds);
}

__global__ void shift(KernelArray<int> values, int by) { values[threadIdx.x] += by; }
//--- output.txt
6 11
6.0
104 1103 7 3 |
113
-321 -2212 |
-210 -1109 |
112 5 |
