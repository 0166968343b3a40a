// A host container needs a device copy, which is an unsafe fix.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <vector>

__global__ void gather(const std::vector<int> &table, std::vector<int> *keys) {
  if (threadIdx.x < keys->size()) (*keys)[threadIdx.x] = table[(*keys)[threadIdx.x]];
}
__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

int main(int argc, char **) {
  std::vector<int> table{10, 20, 30}, keys{2, 0};
  if (argc > 0)
    gather<<<1, 8>>>(table, &keys);
  twice<<<1, 2>>>(keys); // in place
  std::printf("%d %d\n", keys[0], keys[1]);
}
//--- fixed/main.cu
#include <cstdio>
#include <vector>
#include "thrust_tidy/kernel_array.h"
#include <thrust/device_vector.h>
#include <thrust/copy.h>

__global__ void gather(KernelArray<const int> table, KernelArray<int> keys) {
  if (threadIdx.x < keys.size()) keys[threadIdx.x] = table[keys[threadIdx.x]];
}
__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

int main(int argc, char **) {
  std::vector<int> table{10, 20, 30}, keys{2, 0};
  if (argc > 0) {
    thrust::device_vector<int> d_table(table.begin(), table.end());
    thrust::device_vector<int> d_keys(keys.begin(), keys.end());
    gather<<<1, 8>>>(d_table, d_keys);
    cudaDeviceSynchronize();
    thrust::copy(d_keys.begin(), d_keys.end(), keys.begin());
  }
  thrust::device_vector<int> d_keys2(keys.begin(), keys.end());
  twice<<<1, 2>>>(thrust::raw_pointer_cast(d_keys2.data())); // in place
  cudaDeviceSynchronize();
  thrust::copy(d_keys2.begin(), d_keys2.end(), keys.begin());
  std::printf("%d %d\n", keys[0], keys[1]);
}
//--- output.txt
60 20
