// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cub/util_allocator.cuh>

cub::CachingDeviceAllocator pool;

float onCurrentDevice() {
  float *d;
  pool.DeviceAllocate((void **)&d, 8 * sizeof(float));
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'd' points to device memory
}

float onChosenDevice() {
  float *d;
  pool.DeviceAllocate(1, (void **)&d, 8 * sizeof(float));
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'd' points to device memory
}

void cleared() {
  float *d;
  pool.DeviceAllocate((void **)&d, 8 * sizeof(float));
  cudaMemset(d, 0, 8 * sizeof(float));
  pool.DeviceFree(d);
}
