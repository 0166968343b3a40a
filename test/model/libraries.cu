// REQUIRES: cublas
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <cublas_v2.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/universal_vector.h>

void cublasArrays(cublasHandle_t handle, float *device) {
  float alpha = 2, host[4], result;
  cublasSaxpy(handle, 4, &alpha, host, 1, device, 1);
  // CHECK: :[[@LINE-1]]:34: warning: 'host' points to host memory, but 'cublasSaxpy' dereferences it on the GPU
  cublasSdot(handle, 4, device, 1, device, 1, &result);
}

int graphicsInterop(cudaGraphicsResource_t resource) {
  int *pixels;
  size_t bytes;
  cudaGraphicsResourceGetMappedPointer((void **)&pixels, &bytes, resource);
  return pixels[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'pixels' points to device memory
}

__device__ int counter;
int symbolAddress() {
  int *address;
  cudaGetSymbolAddress((void **)&address, counter);
  return *address;
  // CHECK: :[[@LINE-1]]:10: warning: 'address' points to device memory
}

int thrustAllocators(thrust::universal_vector<int> &managed) {
  int *device = thrust::device_malloc<int>(4).get();
  return managed.data().get()[0] + device[0];
  // CHECK: :[[@LINE-1]]:36: warning: 'device' points to device memory
}

// As much of RMM's interface as the model relies on.
namespace rmm {
template <typename T> struct device_uvector {
  T *begin();
  T *end();
};
struct exec_policy : thrust::cuda_cub::execute_on_stream {};
} // namespace rmm

void rmmContainers(rmm::device_uvector<int> &values) {
  thrust::sort(rmm::exec_policy(), values.begin(), values.end());
  thrust::sort(values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:3: warning: 'values.begin()' points to device memory
}
