// Clang drops these uses, and in a template the whole lambda.
// RUN: not %thrust-tidy %s -- -std=c++17 2>&1 | %check-messages --implicit-check-not='not fully'
#include <memory>
#include <vector>

template <typename Body> __global__ void each(Body body) { body(threadIdx.x); }

template <typename T> void inTemplate(const std::vector<T> &weights, T *out) {
  each<<<1, 8>>>([=] __device__(int i) { out[i] = weights[i]; });
  // CHECK: :[[@LINE-1]]:51: warning: a lambda that runs on the GPU captures 'weights', a 'std::vector'
}
template void inTemplate(const std::vector<int> &, int *);

void smartPointer(std::unique_ptr<int[]> &weights, int *out) {
  each<<<1, 8>>>([&] __device__(int i) { weights[i] = i; });
  // CHECK: :[[@LINE-1]]:42: warning: a lambda that runs on the GPU captures 'weights', a 'std::unique_ptr'
}

template <typename T> void onlyItsSize(const std::vector<T> &weights, T *out) {
  each<<<1, 8>>>([out, n = weights.size()] __device__(int i) { out[i] = n; });
}
template void onlyItsSize(const std::vector<int> &, int *);
