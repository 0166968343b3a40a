// RUN: not %thrust-tidy --checks='*,%careless' %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <execution>
#include <numeric>
#include <thrust/device_vector.h>

float parallel(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  std::fill(std::execution::par, d, d + n, 1.f);
  return std::transform_reduce(std::execution::par_unseq, d, d + n, d, 0.f);
}

float parallelOnVector(thrust::device_vector<float> &v) {
  return std::reduce(std::execution::par, v.begin(), v.end());
}

float sequential(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return std::reduce(std::execution::seq, d, d + n);
  // CHECK: :[[@LINE-1]]:43: warning: 'd' points to device memory, but 'std::reduce' dereferences it on the host [cuda-device-data-on-host]
}
