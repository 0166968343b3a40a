// A functor is followed into the closures, drivers and lambdas in which a launch wrapper puts it.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <vector>

#define DEVICE_LAMBDA [=] __device__
using Ints = thrust::device_vector<int>;

template <class Closure> __global__ void enter(const Closure closure) { closure.run(); }
template <class Closure> struct Launch {
  explicit Launch(const Closure &closure) { enter<<<1, 32>>>(closure); }
};
template <class Body> class ParallelFor {
  const Body body;
  const int n;

public:
  ParallelFor(const Body &body, int n) : body(body), n(n) {}
  __device__ void run() const {
    if (threadIdx.x < n) body(threadIdx.x);
  }
  void execute() const { Launch<ParallelFor>(*this); }
};
template <class Body> void parallel_for(int n, const Body &body) {
  ParallelFor<Body> closure(body, n);
  closure.execute();
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void forCells(int width, int height, Body &&body) {
  each<<<1, width * height>>>([=] __device__(int cell) { body(cell % width, cell / width); });
}
template <class Body> void forall(int n, Body body) {
  void *arguments[] = {&body};
  cudaLaunchKernel((const void *)&each<Body>, dim3(1), dim3(n), arguments, 0, nullptr);
}

struct Add {
  Ints &cells;
  __device__ void operator()(int i) const { cells[i] += 100; }
};
struct Heat {
  Ints cells = Ints(4, 2);
  int factor = 3;
  void step() {
    parallel_for(4, DEVICE_LAMBDA(int i) { cells[i] *= factor; });
  }
};

int main() {
  Ints cells(4);
  const std::vector<int> steps{10, 20};
  parallel_for(4, DEVICE_LAMBDA(int i) { cells[i] = i; });
  parallel_for(4, Add{cells});
  forCells(2, 2, [&] __device__(int x, int y) { cells[2 * y + x] += steps[y]; });
  forall(4, [&] __device__(int i) { cells[i] += 1000; });
  Heat heat;
  heat.step();
  std::printf("%d %d %d\n", int(cells[0]), int(cells[3]), int(heat.cells[3]));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <vector>
#include "thrust_tidy/kernel_array.h"

#define DEVICE_LAMBDA [=] __device__
using Ints = thrust::device_vector<int>;

template <class Closure> __global__ void enter(const Closure closure) { closure.run(); }
template <class Closure> struct Launch {
  explicit Launch(const Closure &closure) { enter<<<1, 32>>>(closure); }
};
template <class Body> class ParallelFor {
  const Body body;
  const int n;

public:
  ParallelFor(const Body &body, int n) : body(body), n(n) {}
  __device__ void run() const {
    if (threadIdx.x < n) body(threadIdx.x);
  }
  void execute() const { Launch<ParallelFor>(*this); }
};
template <class Body> void parallel_for(int n, const Body &body) {
  ParallelFor<Body> closure(body, n);
  closure.execute();
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void forCells(int width, int height, Body &&body) {
  each<<<1, width * height>>>([=] __device__(int cell) { body(cell % width, cell / width); });
}
template <class Body> void forall(int n, Body body) {
  void *arguments[] = {&body};
  cudaLaunchKernel((const void *)&each<Body>, dim3(1), dim3(n), arguments, 0, nullptr);
}

struct Add {
  KernelArray<int> cells;
  __device__ void operator()(int i) const { cells[i] += 100; }
};
struct Heat {
  Ints cells = Ints(4, 2);
  int factor = 3;
  void step() {
    auto cells_view = convertToKernel(this->cells);
    auto factor_copy = this->factor;
    parallel_for(4, DEVICE_LAMBDA(int i) { cells_view[i] *= factor_copy; });
  }
};

int main() {
  Ints cells(4);
  const std::vector<int> steps{10, 20};
  auto cells_view = convertToKernel(cells);
  parallel_for(4, DEVICE_LAMBDA(int i) { cells_view[i] = i; });
  parallel_for(4, Add{cells});
  auto cells_view2 = convertToKernel(cells);
  thrust::device_vector<int> d_steps(steps.begin(), steps.end());
  auto steps_view = convertToKernel(d_steps);
  forCells(2, 2, [=] __device__(int x, int y) { cells_view2[2 * y + x] += steps_view[y]; });
  auto cells_view3 = convertToKernel(cells);
  forall(4, [=] __device__(int i) { cells_view3[i] += 1000; });
  Heat heat;
  heat.step();
  std::printf("%d %d %d\n", int(cells[0]), int(cells[3]), int(heat.cells[3]));
}
//--- output.txt
1110 1123 6
