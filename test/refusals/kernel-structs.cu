// A struct that holds a container is split only into members that the kernel can take one by one.
// RUN: %refuses
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
struct Grid {
  Ints cells;
  std::vector<int> weights;
  int steps, sides[2];
  __device__ void clear() { cells[0] = 0; }
};

template <class T> struct Table { thrust::device_vector<T> entries; };
template <class T> __global__ void dependent(Table<T> table) { table.entries[0] = 1; }
void launchDependent(Table<int> &table) { dependent<<<1, 1>>>(table); }
// CHECK: :[[@LINE-2]]:55: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the container is a member of a struct

__global__ void method(Grid grid) { grid.clear(); }
// CHECK: :[[@LINE-1]]:29: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the kernel needs 'grid' as a whole

__global__ void element(Grid grid) { grid.cells[0] = 1; }
void launchElement(Grid *grids) { element<<<1, 1>>>(grids[1]); }
// CHECK: :[[@LINE-2]]:30: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a launch does not pass the struct by its name

__global__ void onBothSides(Grid grid) { grid.cells[0] = grid.weights[0]; }
// CHECK: :[[@LINE-1]]:34: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because 'grid.weights' has its elements in host memory too

__global__ void counting(Grid grid) { grid.cells[0] = ++grid.steps; }
// CHECK: :[[@LINE-1]]:31: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the code writes 'grid.steps'

__global__ void array(Grid grid) { grid.cells[0] = grid.sides[1]; }
// CHECK: :[[@LINE-1]]:28: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because there is no way to pass a copy of 'grid.sides'

struct Later;
__global__ void early(Later later);
struct Later { Ints cells; };
__global__ void early(Later later) { later.cells[0] = 1; }
// CHECK: :[[@LINE-1]]:29: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the type of 'later.cells' is declared too late
