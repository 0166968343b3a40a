// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
using Reduce = cub::BlockReduce<int, 128>;
using Scan = cub::BlockScan<int, 128>;

__global__ void reused(int *values) {
  __shared__ Reduce::TempStorage storage;
  int sum = Reduce(storage).Sum(values[threadIdx.x]);
  values[threadIdx.x] = Reduce(storage).Sum(sum);
  // CHECK: :[[@LINE-1]]:25: warning: thread 0 writes the storage of 'Sum' and thread 127 reads the storage of 'Sum', both at byte 0 of shared memory, with no barrier between [cuda-shared-race]
}
void runReused(int *values) { reused<<<1, 128>>>(values); }

__global__ void reusedAfterBarrier(int *values) {
  __shared__ union { Reduce::TempStorage reduce; Scan::TempStorage scan; } storage;
  int sum = Reduce(storage.reduce).Sum(values[threadIdx.x]);
  __syncthreads();
  Scan(storage.scan).InclusiveSum(sum, values[threadIdx.x]);
}
void runReusedAfterBarrier(int *values) { reusedAfterBarrier<<<1, 128>>>(values); }

__global__ void inUnion(int *values) {
  __shared__ union { Reduce::TempStorage reduce; Scan::TempStorage scan; } storage;
  int sum = Reduce(storage.reduce).Sum(values[threadIdx.x]);
  Scan(storage.scan).InclusiveSum(sum, sum);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 writes the storage of 'InclusiveSum' and thread 127 reads the storage of 'Sum', both at byte 0 of shared memory, with no barrier between [cuda-shared-race]
  values[threadIdx.x] = sum;
}
void runInUnion(int *values) { inUnion<<<1, 128>>>(values); }

__global__ void twoStorages(int *values) {
  __shared__ Reduce::TempStorage storage[2];
  int sum = Reduce(storage[0]).Sum(values[threadIdx.x]);
  values[threadIdx.x] = Reduce(storage[1]).Sum(sum);
}
void runTwoStorages(int *values) { twoStorages<<<1, 128>>>(values); }

__global__ void onlyOneWarp(int *values) {
  __shared__ Reduce::TempStorage storage;
  int sum = 0;
  if (threadIdx.x < 32)
    sum = Reduce(storage).Sum(values[threadIdx.x]);
    // CHECK: :[[@LINE-1]]:11: warning: thread 0 of block 0 comes to 'Sum', but thread 127, which it waits for, does not [cuda-divergent-barrier]
  values[threadIdx.x] = sum;
}
void runOnlyOneWarp(int *values) { onlyOneWarp<<<1, 128>>>(values); }

__global__ void perWarp(int *values) {
  __shared__ cub::WarpReduce<int>::TempStorage storage[4];
  values[threadIdx.x] = cub::WarpReduce<int>(storage[threadIdx.x / 32]).Sum(values[threadIdx.x]);
}
void runPerWarp(int *values) { perWarp<<<1, 128>>>(values); }
