// RUN: not %thrust-tidy %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning: --check-prefixes=PLAIN,CHECK
// RUN: not %thrust-tidy %s --config='{CheckOptions: {PageableMemoryAccess: true}}' -- -std=c++17 | %check-messages
// RUN: not %thrust-tidy %s --config='{CheckOptions: {PageableMemoryAccess: 1}}' -- -std=c++17 | %check-messages
// RUN: not %thrust-tidy %s --config='{CheckOptions: {PageableMemoryAccess: maybe}}' -- -std=c++17 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: the option 'PageableMemoryAccess' is invalid
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

__global__ void clear(int *values) { values[threadIdx.x] = 0; }

void legalThere() {
  int *host = new int[8];
  clear<<<1, 8>>>(host);
  // PLAIN: :[[@LINE-1]]:19: warning: {{.*}} [cuda-host-data-in-kernel]
  thrust::sort(thrust::device, host, host + 8);
  // PLAIN: :[[@LINE-1]]:3: warning: {{.*}} [thrust-system-mismatch]
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), 8, [=] __device__(int i) { host[i] = i; });
  // PLAIN: :[[@LINE-1]]:100: warning: {{.*}} [cuda-host-data-in-functor]
}

void wrongEverywhere(thrust::device_vector<int> &v) {
  int *host = new int[8], *device = v.data().get();
  device[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-device-data-on-host]
  thrust::sort(device, device + 8);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [thrust-raw-device-pointer]
  cudaMemcpy(host, device, 8 * sizeof(int), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-memcpy-direction]
  cudaFree(host);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-mismatched-free]
  std::vector<int> table(8);
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = table[x]; });
  // CHECK: :[[@LINE-1]]:69: warning: {{.*}} [cuda-host-data-in-functor]
}
