// What nvcc accepts is fully analysed, on both sides.
// RUN: %exits 1 %thrust-tidy %s -- | %check-messages

#include <vector>

#if !__CUDACC__ || !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11
#error
#endif

template <typename T> __global__ void fill(T *values) {}

void spacedChevrons(int *values, std::vector<int> *nested) {
  fill << <1, (8 >> 1) >> > (values);
  fill<int> << < 1,
      4 >> >(values);
}

float hostOverloads(float x, unsigned n) { return min(x, 1.0f) + max(n, 1); }

#ifdef __CUDA_ARCH__
__global__ void deviceOnly(std::vector<int> device) {}
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'device'
#else
__global__ void hostOnly(std::vector<int> host) {}
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'host'
#endif

__global__ void onBothSides(std::vector<int> both) {}
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'both'
