// RUN: not %thrust-tidy --checks=-*,cuda-free-after-teardown %s -- -std=c++17 | %check-messages
#include <cstdlib>
#include <memory>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <vector>

thrust::device_vector<int> table(16);
// CHECK: :[[@LINE-1]]:28: warning: 'table' has static lifetime, so it frees the memory of a 'thrust::device_vector' at exit, when the CUDA runtime may have shut down
// CHECK: :[[@LINE-2]]:28: note: make it a local of 'main', or empty the vector with 'clear' and 'shrink_to_fit' before 'main' returns
thrust::host_vector<int> onHost(16);
thrust::device_vector<int> neverUsed;
cudaError_t freeQuietly(void *memory);
using Quiet = thrust::system::cuda::detail::cuda_memory_resource<cudaMalloc, freeQuietly, thrust::cuda::pointer<void>>;
thrust::device_vector<int, thrust::mr::stateless_resource_allocator<int, thrust::device_ptr_memory_resource<Quiet>>>
    ownRelease(16);
thrust::device_vector<int> *neverDestroyed = new thrust::device_vector<int>(4);

struct Cache { std::vector<thrust::device_vector<float>> levels; };
Cache &cache() {
  static Cache instance;
  // CHECK: :[[@LINE-1]]:16: warning: 'instance' has static lifetime, so it frees the memory of a 'thrust::device_vector' at exit, when the CUDA runtime may have shut down
  // CHECK: :[[@LINE-4]]:58: note: held in the member 'levels'
  // CHECK: :[[@LINE-3]]:16: note: make it a local of 'main', or empty the vector with 'clear' and 'shrink_to_fit' before 'main' returns
  return instance;
}

thrust::device_vector<int> emptied(16), onlyCleared(16);
// CHECK: :[[@LINE-1]]:41: warning: 'onlyCleared' has static lifetime, so it frees the memory of a 'thrust::device_vector' at exit, when the CUDA runtime may have shut down
// CHECK: :[[@LINE-2]]:41: note: make it a local of 'main', or empty the vector with 'clear' and 'shrink_to_fit' before 'main' returns
std::unique_ptr<thrust::device_vector<int>> owned;
void shutDown() {
  emptied.clear();
  emptied.shrink_to_fit();
  onlyCleared.clear();
  owned.reset();
}

void outlivesReset() {
  thrust::device_vector<int> values(4);
  // CHECK: :[[@LINE-1]]:30: warning: 'values' frees the memory of a 'thrust::device_vector' after 'cudaDeviceReset' has destroyed the context
  // CHECK: :[[@LINE+2]]:3: note: 'cudaDeviceReset' is called here
  // CHECK: :[[@LINE-3]]:30: note: end its scope before the reset, or remove the reset
  cudaDeviceReset();
}

static void finish() { cudaDeviceReset(); }
void resetInHelper() {
  thrust::device_vector<int> values;
  // CHECK: :[[@LINE-1]]:30: warning: 'values' frees the memory of a 'thrust::device_vector' after 'cudaDeviceReset' has destroyed the context
  // CHECK: :[[@LINE+4]]:3: note: 'finish' is called here
  // CHECK: :[[@LINE-5]]:24: note: 'cudaDeviceReset' is called here
  // CHECK: :[[@LINE-4]]:30: note: end its scope before the reset, or remove the reset
  values.resize(4);
  finish();
}

void endsBeforeReset() {
  { thrust::device_vector<int> values(4); }
  cudaDeviceReset();
  thrust::device_vector<int> later(4);
}

void resetThenExit(bool failed) {
  thrust::device_vector<int> values(4);
  if (failed) {
    cudaDeviceReset();
    std::exit(1);
  }
}
