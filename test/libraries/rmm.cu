// REQUIRES: rmm, cuda12
// RUN: not %thrust-tidy --cuda-path=%cuda12 %s -- -std=c++17 -isystem %rmm/include \
// RUN:   -DLIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE | %check-messages
#include <rmm/device_scalar.hpp>
#include <rmm/device_uvector.hpp>
#include <rmm/mr/device/cuda_memory_resource.hpp>
#include <rmm/mr/device/limiting_resource_adaptor.hpp>
#include <rmm/mr/device/managed_memory_resource.hpp>

int seen;

void containers(rmm::cuda_stream_view stream) {
  rmm::mr::managed_memory_resource managed;
  rmm::mr::limiting_resource_adaptor<rmm::mr::managed_memory_resource> limited(&managed, 1024);
  rmm::device_uvector<int> plain(8, stream), shared(8, stream, &limited);
  rmm::device_scalar<int> one(stream);
  seen = shared.data()[0];
  seen = plain.data()[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'plain.data()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  seen = *one.data();
  // CHECK: :[[@LINE-1]]:10: warning: 'one.data()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void sizes(rmm::cuda_stream_view stream, int n) {
  rmm::device_uvector<int> values(n, stream);
  rmm::device_buffer bytes(n, stream);
  values.set_element(0, seen, stream);
  cudaMemsetAsync(values.data(), 0, n * sizeof(int), stream);
  cudaMemsetAsync(values.data() + 1, 0, n * sizeof(int), stream);
  // CHECK: :[[@LINE-1]]:3: warning: with n = 1000, 'cudaMemsetAsync' writes 4000 bytes from byte 4 of a buffer of 4000 [cuda-out-of-bounds]
  cudaMemsetAsync(bytes.data(), 0, n + 1, stream);
  // CHECK: :[[@LINE-1]]:3: warning: with n = 1000, 'cudaMemsetAsync' writes 1001 bytes of a buffer of 1000 [cuda-out-of-bounds]
}

void resources(rmm::mr::device_memory_resource *any, rmm::cuda_stream_view stream) {
  rmm::mr::cuda_memory_resource device;
  rmm::mr::limiting_resource_adaptor<rmm::mr::cuda_memory_resource> limited(&device, 1024);
  auto *first = static_cast<int *>(limited.allocate(32, stream));
  auto *second = static_cast<int *>(any->allocate(32, stream));
  seen = second[0];
  seen = first[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'first' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  cudaMemsetAsync(second, 0, 64, stream);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' writes 64 bytes of a buffer of 32 [cuda-out-of-bounds]
  any->deallocate(second, 32, stream);
  cudaMemsetAsync(second, 0, 32, stream);
  // CHECK: :[[@LINE-1]]:3: warning: device memory is used after it was freed [cuda-dangling-pointer]
}

void elementWaits(rmm::cuda_stream_view stream, cudaStream_t raw, const rmm::device_scalar<int> &count) {
  int *pinned;
  cudaMallocHost(&pinned, 4);
  cudaMemcpyAsync(pinned, count.data(), 4, cudaMemcpyDeviceToHost, raw);
  seen = count.value(raw);
  seen = *pinned;
  cudaFreeHost(pinned);
}
