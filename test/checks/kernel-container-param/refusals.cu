// What no edit is known to repair gets a reason instead.
// RUN: not %thrust-tidy --checks=-*,cuda-kernel-container-param %s -- -std=c++17 | FileCheck %s
#include <thrust/device_vector.h>

using Ints = thrust::device_vector<int>;

__global__ void second(Ints *rows) {
  auto &row = rows[1];
  row[0] = 1;
}
void severalVectors(Ints (&rows)[2]) { second<<<1, 1>>>(&rows[0]); }
// CHECK: no fix is offered because the launch on line [[@LINE-1]] may not pass the address of one host variable

__global__ void first(Ints *cells) { (*cells)[0] = 1; }
void objectOnTheDevice() {
  Ints *cells;
  cudaMalloc(&cells, sizeof(Ints));
  first<<<1, 1>>>(cells);
}
// CHECK: no fix is offered because the launch on line [[@LINE-2]] may not pass the address of one host variable

template <class Cell> __device__ void store(Cell cell) { cell = 1; }
__global__ void throughAProxy(Ints &cells) { store(cells[0]); }
// CHECK: no fix is offered because the code needs an element as a 'device_reference'
