// RUN: not %thrust-tidy --checks=-*,cuda-symbol-misuse %s -- -std=c++17 | %check-messages
#include <iostream>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

namespace filter {
__constant__ float taps[3][3];
__device__ unsigned histogram[64];
__device__ bool converged;
__global__ void run() { histogram[0] = taps[0][0]; converged = true; }

struct Pipeline {
  void load(const float (&values)[3][3]) {
    for (int r = 0; r < 3; ++r)
      for (int c = 0; c < 3; ++c) taps[r][c] = values[r][c];
      // CHECK: :[[@LINE-1]]:35: warning: host code writes the '__constant__' variable 'taps', which does not change it on the device
      // CHECK: :[[@LINE-10]]:20: note: 'taps' is declared here
      // CHECK: :[[@LINE-3]]:35: note: set it with 'cudaMemcpyToSymbol'
  }
  unsigned total() const {
    return thrust::reduce(thrust::device, histogram, histogram + 64);
    // CHECK: :[[@LINE-1]]:43: warning: 'thrust::reduce' is given the host's address of the '__device__' variable 'histogram', which is not where the device keeps it
    // CHECK: :[[@LINE-15]]:21: note: 'histogram' is declared here
    // CHECK: :[[@LINE-3]]:43: note: get its address on the device from 'cudaGetSymbolAddress'
  }
  template <class Log> void iterate(Log &log) {
    do run<<<1, 1>>>(); while (!converged);
    // CHECK: :[[@LINE-1]]:33: warning: host code reads the '__device__' variable 'converged', and does not get the device's value
    // CHECK: :[[@LINE-20]]:17: note: 'converged' is declared here
    // CHECK: :[[@LINE-3]]:33: note: copy it with 'cudaMemcpyFromSymbol'
  }
};
void drive() { Pipeline().iterate(std::cout); }

#define UPLOAD(symbol, from) cudaMemcpyToSymbolAsync(symbol, from, sizeof(symbol), 0, cudaMemcpyHostToDevice, 0)
void viaMacro(const float *values) { UPLOAD(taps, values); }

static void fetch(void *to, const void *symbol, size_t bytes) { cudaMemcpyFromSymbol(to, symbol, bytes); }
bool viaUntypedHelper() {
  bool done;
  fetch(&done, &converged, sizeof done);
  return done;
}

constexpr float hostTaps[3] = {1, 2, 1};
__host__ __device__ float tap(int i) {
#ifdef __CUDA_ARCH__
  return taps[0][i];
#else
  return hostTaps[i];
#endif
}
} // namespace filter
