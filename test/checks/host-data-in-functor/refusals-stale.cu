// A view or copy is taken only if nothing can change the original before the run, by any name.
// A lambda that a reference holds cannot be made anew for each run.
// RUN: not %thrust-tidy --checks=-*,cuda-host-data-in-functor %s -- -std=c++17 | FileCheck %s
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

struct Grid {
  int *cells = nullptr, *spare = nullptr;
  void allocate() { cudaMalloc(&cells, 4 * sizeof(int)); }
  template <class F> void forEachCell(F f) {
    allocate();
    each<<<1, 4>>>(f);
  }
  void clearCells() { forEachCell([this] __device__(int i) { cells[i] = 0; }); }
  // CHECK-DAG: because 'this->cells' may change before the lambda runs
  void clearSpare() { forEachCell([this] __device__(int i) { spare[i] = 0; }); }
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} note: fix:
};
void clear() {
  Grid grid;
  grid.clearCells();
  grid.clearSpare();
}

template <class F> void growAndRun(Ints &values, F f) {
  values.resize(8);
  each<<<1, 8>>>(f);
}
void wrapperArgument(Ints &grown) { growAndRun(grown, [&] __device__(int i) { grown[i] = 0; }); }
// CHECK-DAG: because 'grown' may change before the lambda runs

struct State {
  Ints current, next;
  void flip() { current.swap(next); }
};
void throughAParameter(State &state, Ints &in) {
  const auto &step = [&] __device__(int i) { in[i] = 0; };
  state.flip();
  each<<<1, 4>>>(step);
}
// CHECK-DAG: because 'in' may change before the lambda runs

void throughALocalReference() {
  Ints a(4), b(4), &front = a;
  const auto &step = [&] __device__(int i) { front[i] = 0; };
  a.swap(b);
  each<<<1, 4>>>(step);
}
// CHECK-DAG: because 'front' may change before the lambda runs

struct Clear {
  State *state;
  __device__ void operator()(int i) const { state->current[i] = 0; }
};
template <class F> void flipAndRun(State &state, F f) {
  state.flip();
  each<<<1, 4>>>(f);
}
void snapshotBeforeTheWrapper() {
  State state;
  flipAndRun(state, Clear{&state});
}
// CHECK-DAG: because 'state->current' may change before the functor runs

void copyOrElement(Ints &values, int *out) {
  each<<<1, 4>>>([&] __device__(int i) {
    auto value = values[i];
    value += 1;
    out[i] = value;
  });
}
// CHECK-DAG: because 'value' may be meant as a copy or as the element itself
