// A host compiler cannot build an algorithm for the GPU.
// RUN: not %thrust-tidy --checks=%careless --diff --unsafe-fixes %s -- -x c++ 2>&1 | %check-messages --implicit-check-not=+++
#include <cuda_runtime.h>
#include <thrust/sort.h>

void order() {
  int *cells;
  cudaMalloc(&cells, 8 * sizeof(int));
  thrust::sort(cells, cells + 8);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the file is not compiled as CUDA
