// The headers of CUDA 12 and Thrust 2 give the same findings and fixes.
// REQUIRES: cuda12
// RUN: rm -rf %t && mkdir %t && cp %s %t/main.cu && cd %t
// RUN: %exits 0 %thrust-tidy --cuda-path=%cuda12 --fix main.cu | %check-messages
// RUN: %exits 0 %thrust-tidy --cuda-path=%cuda12 main.cu

#include <thrust/device_vector.h>

static_assert(THRUST_MAJOR_VERSION == 2 && __CUDACC_VER_MAJOR__ == 12);

__global__ void twice(thrust::device_vector<int> &values) { values[0] = 2; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: kernel parameter 'values'
// CHECK: note: fixed:

int main() {
  thrust::device_vector<int> values(1);
  twice<<<1, 1>>>(values);
}
