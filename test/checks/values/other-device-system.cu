// With a device system other than CUDA, a device vector is host memory.
// RUN: %thrust-tidy --checks=thrust-perf-* %s -- -std=c++17 | count 0
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#include <thrust/device_vector.h>
#include <thrust/transform.h>
#include <vector>

thrust::device_vector<int> global(4);
struct Twice { int operator()(int x) const { return 2 * x; } };

void run(thrust::device_vector<std::vector<int>> &lists) {
  thrust::transform(global.begin(), global.end(), global.begin(), Twice());
  for (int i = 0; i < 4; ++i) global[i] = i;
}
