// RUN: not %thrust-tidy --checks=%careless %s -- --default-stream per-thread | %check-messages
#include <cuda_fp16.h>

void renamedByMacros() {
  int host, *device;
  cudaMalloc(&device, sizeof(int));
  cudaMemcpy(&host, device, sizeof(int), cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: '&host' points to host memory, but 'cudaMemcpy' is told
}

float elementOfLibraryClass() {
  __half *values;
  cudaMalloc(&values, 8 * sizeof(__half));
  return values[1];
  // CHECK: :[[@LINE-1]]:10: warning: 'values' points to device memory
}

float copyOfLibraryClass(__half2 *host) {
  __half2 *values;
  cudaMalloc(&values, 8 * sizeof(__half2));
  const __half2 right = host[1];
  const __half2 wrong = values[1];
  // CHECK: :[[@LINE-1]]:25: warning: 'values' points to device memory
  return __low2float(right) + __low2float(wrong);
}
