// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
#include "Inputs/setup.h"
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/universal_vector.h>

float seen;

void defaultPolicy() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  seen = thrust::reduce(thrust::device, s.device, s.device + N);
  // CHECK: :[[@LINE-1]]:10: warning: 'thrust::reduce' on the default stream reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void policyOnStream() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  seen = thrust::reduce(thrust::cuda::par.on(s.a), s.device, s.device + N);
  produce<<<4, 256, 0, s.a>>>(s.device);
  auto policy = thrust::cuda::par.on(s.b);
  seen = thrust::reduce(policy, s.device, s.device + N);
  // CHECK: :[[@LINE-1]]:10: warning: 'thrust::reduce' reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void algorithmWaits() {
  Setup s;
  thrust::fill(thrust::cuda::par.on(s.a), s.managed, s.managed + N, 1.f);
  seen = s.managed[0];
  thrust::fill(thrust::cuda::par_nosync.on(s.a), s.managed, s.managed + N, 1.f);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'thrust::fill' on 's.a' may still write it [cuda-missing-sync]
}

void resultWaits() {
  Setup s;
  thrust::fill(thrust::cuda::par_nosync.on(s.a), s.managed, s.managed + N, 1.f);
  seen = thrust::reduce(thrust::cuda::par_nosync.on(s.a), s.managed, s.managed + N);
  seen = s.managed[0];
}

void hostPolicy() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  seen = thrust::reduce(thrust::host, s.managed, s.managed + N);
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'thrust::reduce(thrust::host, s.managed, s.managed + N)' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void element() {
  Setup s;
  thrust::device_vector<float> values(N);
  produce<<<4, 256>>>(values.data().get());
  seen = values[0];
  produce<<<4, 256, 0, s.a>>>(values.data().get());
  seen = values[0];
  // CHECK: :[[@LINE-1]]:10: warning: Thrust's copy on the default stream reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void filledVector() {
  Setup s;
  thrust::device_vector<float> values(N, 1.f);
  consume<<<4, 256, 0, s.a>>>(thrust::raw_pointer_cast(values.data()), s.other);
}

void universalVector() {
  Setup s;
  thrust::universal_vector<float> values(N);
  produce<<<4, 256>>>(values.data().get());
  seen = values[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'values[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void vectorCopyWaits() {
  Setup s;
  thrust::device_vector<float> values(N);
  produce<<<4, 256>>>(s.managed);
  std::vector<float> back(N);
  thrust::copy(values.begin(), values.end(), back.begin());
  seen = s.managed[0];
}

void cubSum() {
  Setup s;
  size_t room = 0;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cub::DeviceReduce::Sum(nullptr, room, s.device, s.managed, N, s.b);
  cub::DeviceReduce::Sum(s.third, room, s.device, s.managed, N, s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'Sum' on 's.a' may still write it [cuda-missing-sync]
  produce<<<4, 256, 0, s.a>>>(s.device);
  cub::DeviceReduce::Sum(s.third, room, s.device, s.other, N, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'Sum' on 's.b' reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void cubScratch() {
  Setup s;
  size_t room = Bytes;
  cub::DeviceReduce::Sum(s.third, room, s.device, s.other, N, s.a);
  cub::DeviceReduce::Sum(s.third, room, s.device, s.other + 1, N, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'Sum' on 's.b' writes memory that 'Sum' on 's.a' may write at the same time [cuda-stream-race]
}

void cubSharedInput() {
  Setup s;
  size_t room = Bytes / 2;
  cub::DeviceReduce::Sum(s.third, room, s.device, s.other, N, s.a);
  cub::DeviceReduce::Sum(s.third + N / 2, room, s.device, s.other + 1, N, s.b);
}
