// REQUIRES: cccl
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <cuda/iterator>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

struct Twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};
struct Look {
  const int *table;
  __host__ __device__ int operator()(int i) const { return table[i]; }
  // CHECK: :[[@LINE-1]]:60: warning: 'Look' runs on the GPU, but has the member 'table', which leads to host memory [cuda-host-data-in-functor]
};

int transformed() {
  int host[4] = {}, *device;
  cudaMalloc(&device, sizeof host);
  auto right = cuda::make_transform_iterator(device, Twice());
  auto wrong = cuda::transform_iterator(+host, Twice());
  int sum = thrust::reduce(thrust::device, right, right + 4);
  sum += thrust::reduce(right, right + 4);
  // CHECK: :[[@LINE-1]]:10: warning: 'right' points to device memory, but 'thrust::reduce' will run on the host [thrust-raw-device-pointer]
  return sum + thrust::reduce(thrust::device, wrong, wrong + 4);
  // CHECK: :[[@LINE-1]]:16: warning: 'wrong' points to host memory, but its policy makes 'thrust::reduce' run on the GPU [thrust-system-mismatch]
}

int functor() {
  int host[4] = {};
  auto looked = cuda::make_transform_iterator(cuda::counting_iterator(0), Look{host});
  return thrust::reduce(looked, looked + 4);
}

void anySystem() {
  int host[4], *device;
  cudaMalloc(&device, sizeof host);
  thrust::copy_n(cuda::counting_iterator(0), 4, host);
  thrust::copy_n(cuda::constant_iterator(7), 4, device);
  // CHECK: :[[@LINE-1]]:3: warning: 'device' points to device memory, but 'thrust::copy_n' will run on the host [thrust-raw-device-pointer]
}

void composed() {
  int host[4] = {}, *device;
  cudaMalloc(&device, sizeof host);
  thrust::copy_n(thrust::device, cuda::make_zip_iterator(device, device), 4, cuda::discard_iterator());
  thrust::copy_n(thrust::device, cuda::make_zip_iterator(device, +host), 4, cuda::discard_iterator());
  // CHECK: :[[@LINE-1]]:3: warning: 'cuda::make_zip_iterator(device, +host)' points to host memory, but its policy makes 'thrust::copy_n' run on the GPU [thrust-system-mismatch]
  thrust::copy_n(thrust::device, cuda::make_permutation_iterator(device, +host), 4, device);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuda::make_permutation_iterator(device, +host)' points to host memory, but its policy makes 'thrust::copy_n' run on the GPU [thrust-system-mismatch]
  thrust::copy_n(thrust::device, cuda::make_strided_iterator(+host, 2), 2, device);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuda::make_strided_iterator(+host, 2)' points to host memory, but its policy makes 'thrust::copy_n' run on the GPU [thrust-system-mismatch]
}
