// A first attempt at a kernel over a vector, which does not compile. Each of its
// other mistakes is found at once, before the parameter is repaired.
// RUN: not %thrust-tidy --checks=thrust-perf-* %s -- -std=c++17 | %check-messages
#include <cstdio>
#include <thrust/device_vector.h>

struct Cell { int heat; };
#define CELLS 6
#define LANES 64

__global__ void warm(thrust::device_vector<Cell> *cells) {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-kernel-container-param]
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < cells->size())
    static_cast<Cell>((*cells)[i]).heat += 3;
  // CHECK: :[[@LINE-1]]:23: warning: write goes to a temporary copy of '(*cells)[i]'
}

int main() {
  thrust::device_vector<Cell> cells(CELLS);
  dim3 lanes(LANES);
  dim3 groups(CELLS / lanes.x);
  // CHECK: :[[@LINE-1]]:21: warning: grid size 'CELLS / lanes.x' is 6 / 64, which is 0 blocks
  warm << <groups, lanes>> >(cells);
  for (int i = 0; i < cells.size(); i++)
    printf("%d\n", static_cast<Cell>(cells[i]).heat);
  // CHECK: :[[@LINE-1]]:38: warning: each round of the loop transfers one element of 'cells'
}
