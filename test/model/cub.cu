// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 --extended-lambda | %check-messages
#include "Inputs/buffers.h"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>

int seen;

void ranges(void *scratch, size_t room, int n) {
  int *in = filled<int>(n), *out = filled<int>(n);
  cub::DeviceScan::ExclusiveSum(scratch, room, in, out, n);
  cub::DeviceScan::ExclusiveSum(scratch, room, filled<int>(n + 1), out, n + 1);
  // CHECK: :[[@LINE-1]]:68: warning: with n = 1000, 'cub::DeviceScan::ExclusiveSum' writes 4004 bytes of a buffer of 4000 [cuda-out-of-bounds]
  cub::DeviceScan::InclusiveSum(scratch, room, in, out + 1, n);
  // CHECK: :[[@LINE-1]]:52: warning: with n = 1000, 'cub::DeviceScan::InclusiveSum' writes 4000 bytes from byte 4 of a buffer of 4000 [cuda-out-of-bounds]
  cub::DeviceReduce::Sum(scratch, room, in, filled<int>(1), 2 * n);
  // CHECK: :[[@LINE-1]]:41: warning: with n = 1000, 'cub::DeviceReduce::Sum' reads 8000 bytes of a buffer of 4000 [cuda-out-of-bounds]
  cub::DeviceSelect::Unique(scratch, room, in, filled<int>(1), filled<int>(1), n);
  cub::DeviceHistogram::HistogramEven(scratch, room, in, filled<int>(8), 9, 0, 8, n);
  cub::DeviceHistogram::HistogramEven(scratch, room, in, filled<int>(8), 10, 0, 8, n);
  // CHECK: :[[@LINE-1]]:58: warning: 'cub::DeviceHistogram::HistogramEven' writes 36 bytes of a buffer of 32 [cuda-out-of-bounds]
  cub::DeviceMerge::MergeKeys(scratch, room, in, n, in, n, out);
  // CHECK: :[[@LINE-1]]:60: warning: with n = 1000, 'cub::DeviceMerge::MergeKeys' writes 8000 bytes of a buffer of 4000 [cuda-out-of-bounds]
}

static void scan(void *scratch, size_t &room, int *in, int *out, int n) {
  cub::DeviceScan::ExclusiveSum(scratch, room, in, out, n);
}
void askingTouchesNothing() {
  int *in, *out, host[4];
  size_t room = 0;
  cudaMalloc(&in, 32);
  cudaMalloc(&out, 32);
  cub::DeviceScan::ExclusiveSum(nullptr, room, host, host, 1000);
  scan(nullptr, room, in, out, 1000);
  thrust::device_vector<char> scratch;
  cub::DeviceScan::ExclusiveSum(scratch.data().get(), room, in, out, 1000);
  scratch.resize(room);
  cudaMemset(in, 0, 32);
  scan(scratch.data().get(), room, in, out, 8);
}

void onlyAsks() {
  int *out;
  void *scratch = nullptr;
  size_t room = 0;
  cudaMalloc(&out, 4);
  cub::DeviceReduce::Sum(scratch, room, filled<int>(8), out, 8);
  cudaMemcpy(&seen, out, 4, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' reads device memory that nothing has written [cuda-uninitialized-memory]
}

void scratchSizes(int *in) {
  void *early, *half;
  size_t room = 0;
  cudaMalloc(&early, room);
  // CHECK: :[[@LINE-1]]:22: warning: 'room' is 0, so the scratch memory is null, and 'cub::DeviceReduce::Sum' only asks for its size [cuda-byte-count]
  cub::DeviceReduce::Sum(nullptr, room, in, in, 8);
  cub::DeviceReduce::Sum(early, room, in, in, 8);
  cudaMalloc(&half, room / 2);
  cub::DeviceReduce::Sum(half, room, in, in, 8);
  // CHECK: :[[@LINE-1]]:26: warning: with room = 1000, 'cub::DeviceReduce::Sum' uses 1000 bytes of a buffer of 500 [cuda-out-of-bounds]
}

void doubleBuffers(void *scratch, size_t room) {
  int host[8], *spare;
  cudaMalloc(&spare, 32);
  cub::DoubleBuffer<int> right(filled<int>(8), spare), mixed(filled<int>(8), host), small(filled<int>(8), filled<int>(4));
  cub::DeviceRadixSort::SortKeys(scratch, room, right, 8);
  cudaMemcpy(host, right.Current(), 32, cudaMemcpyDeviceToHost);
  seen = right.Current()[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'right.Current()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  cub::DeviceRadixSort::SortKeys(scratch, room, mixed, 8);
  // CHECK: :[[@LINE-1]]:49: warning: 'mixed' points to host memory, but 'cub::DeviceRadixSort::SortKeys' dereferences it on the GPU [cuda-host-data-in-kernel]
  cub::DeviceRadixSort::SortKeys(scratch, room, small, 8);
  // CHECK: :[[@LINE-1]]:49: warning: 'cub::DeviceRadixSort::SortKeys' uses 32 bytes of a buffer of 16 [cuda-out-of-bounds]
  cub::DoubleBuffer<int> later;
  later.d_buffers[0] = filled<int>(8);
  cudaMalloc(&later.d_buffers[1], 32);
  cub::DeviceRadixSort::SortKeys(scratch, room, later, 8);
}

struct Twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};
void iterators(void *scratch, size_t room) {
  int host[8] = {};
  thrust::device_vector<int> values(8);
  cub::DeviceReduce::Sum(scratch, room, thrust::make_transform_iterator(values.begin(), Twice()), values.begin(), 8);
  cub::DeviceReduce::Sum(scratch, room, thrust::make_transform_iterator(host, Twice()), values.begin(), 8);
  // CHECK: :[[@LINE-1]]:41: warning: 'thrust::make_transform_iterator(host, Twice())' points to host memory, but 'cub::DeviceReduce::Sum' dereferences it on the GPU [cuda-host-data-in-kernel]
  cub::DeviceScan::InclusiveSum(scratch, room, values.begin() + 1, filled<int>(8), 8);
  // CHECK: :[[@LINE-1]]:48: warning: 'cub::DeviceScan::InclusiveSum' reads 32 bytes from byte 4 of a buffer of 32 [cuda-out-of-bounds]
}
