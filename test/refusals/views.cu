// A view replaces a container only if its declaration and all its uses can take one.
// RUN: %refuses
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;

__global__ void tested(Ints *cells) {
  if (cells) (*cells)[0] = 1;
}
// CHECK: :[[@LINE-3]]:30: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code uses 'cells' as a pointer

__global__ void assigned(Ints &to, Ints &from) { to = from; }
// CHECK: :[[@LINE-1]]:32: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code needs 'to' as a container
// CHECK: :[[@LINE-3]]:42: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code needs 'to' as a container

__global__ void proxies(Ints &cells) {
  auto first = cells[0], second = cells[1];
  first = 1;
  second = 2;
}
// CHECK: :[[@LINE-5]]:31: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because one declaration makes several proxies of elements

__global__ void cast(std::vector<int2> &points) { static_cast<int2>(points[0]).x = 1; }
// CHECK: :[[@LINE-1]]:41: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code assigns to a temporary copy of an element

__global__ void nested(std::vector<std::vector<int>> &rows, int *out) { *out = rows.size(); }
// CHECK: :[[@LINE-1]]:55: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the elements are not plain values

struct Shape { virtual int sides(); };
__global__ void polymorphic(std::vector<Shape> &shapes, int *out) { *out = shapes.size(); }
// CHECK: :[[@LINE-1]]:49: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the elements are not plain values

__global__ void defaulted(Ints *cells = nullptr) { (*cells)[0] = 1; }
// CHECK: :[[@LINE-1]]:33: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the declaration has a size or a default value

#define CELLS Ints &cells
__global__ void declaredByMacro(CELLS) { cells[0] = 1; }
// CHECK: :[[@LINE-1]]:33: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the declaration is in a macro

extern "C" __device__ void clear(Ints &cells) { cells[0] = 0; }
__global__ void helperOfC(Ints &cells) { clear(cells); }
// CHECK: :[[@LINE-1]]:33: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the helper 'clear' cannot become a template

#define DECLARE(name) __device__ void name(Ints &cells)
DECLARE(reset);
__device__ void reset(Ints &cells) { cells[0] = 0; }
__global__ void helperOfMacro(Ints &cells) { reset(cells); }
// CHECK: :[[@LINE-1]]:37: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the helper 'reset' is declared in another file or by a macro

using IntsRef = Ints &;
__device__ void bump(IntsRef cells) { cells[0] += 1; }
__global__ void helperWithAlias(Ints &cells) { bump(cells); }
// CHECK: :[[@LINE-1]]:39: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a helper's parameter cannot take a view

template <class T = int> __device__ void advance(thrust::device_vector<T> &cells, int step) { cells[0] += step; }
__global__ void helperTemplate(Ints &cells) { advance(cells, 2); }
// CHECK: :[[@LINE-1]]:38: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a helper's template parameters could no longer be deduced
