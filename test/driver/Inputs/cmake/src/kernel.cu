#include <kernel.cuh>

__global__ void scale(thrust::device_vector<int> &values) {
  values[threadIdx.x] = values[threadIdx.x] * FACTOR;
}
