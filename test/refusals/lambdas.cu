// A lambda's captures stay as they are unless each has a stand-in on the GPU.
// RUN: %refuses
#include <array>
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

void unmarked(int *out) {
  int step = 2;
  each<<<1, 2>>>([&step, out](int i) { out[i] = step; });
}
// CHECK: :[[@LINE-2]]:18: warning: {{.*}} [cuda-host-callable]
// CHECK: no fix is offered because nvcc does not allow this lambda on the device
// CHECK: :[[@LINE-4]]:49: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the lambda is not marked '__device__'

void generic(Ints &cells) {
  each<<<1, 2>>>([&] __host__ __device__(auto i) { cells[i] = 0; });
}
// CHECK: :[[@LINE-2]]:52: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because nvcc allows no generic '__host__ __device__' lambda

__device__ int total(const std::array<int, 4> &terms);
void wholeArray(int *out) {
  std::array<int, 4> terms{};
  each<<<1, 2>>>([&] __device__(int i) { out[i] = total(terms); });
}
// CHECK: :[[@LINE-2]]:42: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the code needs 'terms' as a whole

struct Grid {
  Ints cells;
  __device__ void clear(int i) { cells[i] = 0; }
};
void wholeObject(Grid &grid) {
  each<<<1, 2>>>([&] __device__(int i) { grid.clear(i); });
}
// CHECK: :[[@LINE-5]]:34: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the lambda needs 'grid' as a whole

struct Solver;
__device__ void visit(Solver *solver, int i);
__device__ void clear(Grid &grid, int i);
struct Solver {
  Grid grid;
  int steps;
  void itself() {
    each<<<1, 2>>>([this] __device__(int i) { visit(this, i * steps); });
  }
  // CHECK: :[[@LINE-2]]:63: warning: {{.*}} [cuda-host-data-in-functor]
  // CHECK: no fix is offered because the lambda needs 'this' itself
  void wholeMember() {
    each<<<1, 2>>>([this] __device__(int i) { clear(grid, i * steps); });
  }
  // CHECK: :[[@LINE-2]]:63: warning: {{.*}} [cuda-host-data-in-functor]
  // CHECK: no fix is offered because the lambda needs 'grid' as a whole
  void copied() {
    each<<<1, 2>>>([*this] __device__(int i) mutable { grid.cells[i] = 0; });
  }
  // CHECK: :[[@LINE-2]]:61: warning: {{.*}} [cuda-host-data-in-functor]
  // CHECK: no fix is offered because the lambda holds a copy of the whole object
};
void solve() {
  Solver solver;
  solver.wholeMember();
  solver.itself();
}

void initialised(Ints *rows) {
  each<<<1, 2>>>([&cells = rows[1]] __device__(int i) { cells[i] = 0; });
}
// CHECK: :[[@LINE-2]]:57: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the capture is not of a plain variable

void pointersInArray(int *out) {
  int cells[2] = {1, 2};
  int *rows[2] = {cells, cells};
  each<<<1, 2>>>([=] __device__(int i) { out[i] = *rows[i]; });
}
// CHECK: :[[@LINE-2]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because 'rows' holds a host pointer

void unnamedElements(int *out) {
  enum { Red, Green } colours[2] = {};
  auto *first = colours;
  each<<<1, 2>>>([=] __device__(int i) { out[i] = first[i]; });
}
// CHECK: :[[@LINE-2]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the type of the elements has no name here

void pointersAsElements(std::vector<int *> &rows) {
  each<<<1, 2>>>([&] __device__(int i) { *rows[i] = 0; });
}
// CHECK: :[[@LINE-2]]:43: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a copy of the elements would hold pointers

struct Unique { Unique(const Unique &) = delete; int step; };
void uncopyable(Ints &cells, Unique &unique) {
  each<<<1, 2>>>([&cells, unique] __device__(int i) { cells[i] = unique.step; });
}
// CHECK: :[[@LINE-2]]:55: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a capture does not compile
