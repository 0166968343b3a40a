// A struct that holds a container is split only into members that the kernel can take one by one.
// RUN: %refuses
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;
struct Grid {
  Ints cells;
  int steps, sides[2];
  __device__ void clear() { cells[0] = 0; }
};

template <class Struct> __global__ void dependent(Struct grid) { grid.cells[0] = 1; }
void launchDependent(Grid &grid) { dependent<<<1, 1>>>(grid); }
// CHECK: :[[@LINE-2]]:58: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the container is a member of a struct

__global__ void method(Grid grid) { grid.clear(); }
// CHECK: :[[@LINE-1]]:29: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the kernel needs 'grid' as a whole

__global__ void copied(Grid *grid) { grid->cells[0] = 1; }
void launchCopied() {
  Grid grid, *copy;
  copied<<<1, 1>>>(&grid);
  cudaMalloc(&copy, sizeof(Grid));
  copied<<<1, 1>>>(copy);
}
// CHECK: :[[@LINE-7]]:30: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a launch may not pass a struct that the host can read

__global__ void counting(Grid grid) { grid.cells[0] = ++grid.steps; }
// CHECK: :[[@LINE-1]]:31: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code writes 'grid.steps'

__global__ void array(Grid grid) { grid.cells[0] = *grid.sides; }
// CHECK: :[[@LINE-1]]:28: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because there is no way to pass a copy of 'grid.sides'

struct Later;
__global__ void early(Later later);
struct Later { enum Colour { Red }; thrust::device_vector<Colour> cells; };
__global__ void early(Later later) { later.cells[0] = Later::Red; }
// CHECK: :[[@LINE-1]]:29: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the type of 'later.cells' is declared too late
