// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void underTest(float *out) {
  if (threadIdx.x < 16)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 comes to '__syncthreads', but thread 63, which it waits for, does not [cuda-divergent-barrier]
  out[threadIdx.x] = 1;
}
void runUnderTest(float *out) { underTest<<<1, 64>>>(out); }

__global__ void inBothBranches(float *out) {
  if (threadIdx.x % 2) {
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread 63 of block 0 comes to '__syncthreads', but thread 0, which it waits for, does not [cuda-divergent-barrier]
    out[threadIdx.x] = 1;
  } else {
    __syncthreads();
  }
}
void runInBothBranches(float *out) { inBothBranches<<<1, 64>>>(out); }

__global__ void sameForTheBlock(float *out, int n) {
  if (blockIdx.x == 0 && n > 4)
    __syncthreads();
  if (out[0] > 0)
    __syncthreads();
  out[1 + blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
void runSameForTheBlock(float *out, int n) { sameForTheBlock<<<1, 64>>>(out, n); }

__global__ void earlyReturn(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  __syncthreads();
  out[i] = 1;
}
void leave(float *p) { earlyReturn<<<4, 256>>>(p, 1000); }

__global__ void othersJustExit(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    __syncthreads();
    out[i] = 1;
  }
}
void exits(float *p) { othersJustExit<<<4, 256>>>(p, 1000); }

__global__ void unevenTurns(float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    out[i] = 1;
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 comes to '__syncthreads', but thread 63, which it waits for, does not [cuda-divergent-barrier]
  }
  __syncthreads();
}
void uneven(float *p) { unevenTurns<<<1, 64>>>(p, 100); }

__global__ void evenTurns(float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    out[i] = 1;
    __syncthreads();
  }
}
void even(float *p, int rows) { evenTurns<<<1, 64>>>(p, 64 * rows); }

__global__ void trueForAll(float *out) {
  if (threadIdx.x < 64)
    __syncthreads();
  out[threadIdx.x] = 1;
}
void smallBlock(float *p) { trueForAll<<<1, 64>>>(p); }

__global__ void trueForAllThatItIsMadeFor(float *out) {
  __shared__ float tile[128];
  if (threadIdx.x < 128) {
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
  }
  out[threadIdx.x] = tile[127 - threadIdx.x % 128];
}
void asMade(float *p) { trueForAllThatItIsMadeFor<<<1, 128>>>(p); }

__device__ void step() { cg::this_thread_block().sync(); }
// CHECK: :[[@LINE-1]]:26: warning: thread (0, 0) of block 0 comes to 'sync', but thread (7, 7), which it waits for, does not [cuda-divergent-barrier]
__global__ void inHelper(float *out) {
  if (threadIdx.y == 0)
    step();
  out[threadIdx.y * 8 + threadIdx.x] = 1;
}
void helper(float *p) { inHelper<<<1, dim3(8, 8)>>>(p); }

__global__ void fullMask(float *out) {
  float x = out[threadIdx.x];
  if (threadIdx.x < 16)
    x += __shfl_down_sync(0xffffffff, x, 8);
    // CHECK: :[[@LINE-1]]:10: warning: thread 0 of block 0 comes to '__shfl_down_sync', but thread 16, which it waits for, does not [cuda-divergent-barrier]
  out[threadIdx.x] = x;
}
void runFullMask(float *out) { fullMask<<<1, 64>>>(out); }

__global__ void rightMasks(float *out) {
  float x = out[threadIdx.x];
  if (threadIdx.x < 16)
    x += __shfl_down_sync(0xffff, x, 8);
  if (threadIdx.x < 32)
    x += __shfl_down_sync(0xffffffff, x, 8);
  unsigned mask = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x < 20)
    x += __shfl_down_sync(mask, x, 1);
  if (threadIdx.x % 3)
    __syncwarp(__activemask());
  out[threadIdx.x] = x;
}
void runRightMasks(float *out) { rightMasks<<<1, 64>>>(out); }

__global__ void syncwarpForSome(float *out) {
  if (threadIdx.x % 2)
    __syncwarp();
    // CHECK: :[[@LINE-1]]:5: warning: thread 63 of block 0 comes to '__syncwarp', but thread 32, which it waits for, does not [cuda-divergent-barrier]
  out[threadIdx.x] = 1;
}
void runSyncwarpForSome(float *out) { syncwarpForSome<<<1, 64>>>(out); }

__global__ void smallTile(float *out) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  if (threadIdx.x < 8)
    tile.sync();
  out[threadIdx.x] = 1;
}
void runSmallTile(float *out) { smallTile<<<1, 64>>>(out); }

__global__ void partOfAWarp(float *out) { out[threadIdx.x] = __shfl_xor_sync(~0u, out[threadIdx.x], 1); }
void sixteenThreads(float *p) { partOfAWarp<<<1, 16>>>(p); }

__global__ void rowForEachWarp(float *out, int rows) {
  float x = 0;
  for (int row = threadIdx.y; row < rows; row += blockDim.y)
    x += __shfl_xor_sync(~0u, out[row], 1);
  out[1024 + threadIdx.y * 32 + threadIdx.x] = x;
}
void runRowForEachWarp(float *out, int rows) { rowForEachWarp<<<1, dim3(32, 4)>>>(out, rows); }

__global__ void firstRowIsAWarp(float *out) {
  float x = out[threadIdx.y * 32 + threadIdx.x];
  if (threadIdx.y == 0)
    x += __shfl_xor_sync(~0u, x, 1);
  out[threadIdx.y * 32 + threadIdx.x] = x;
}
void runFirstRowIsAWarp(float *out) { firstRowIsAWarp<<<1, dim3(32, 4)>>>(out); }

__global__ void leaderInEachWarp(float *out, const int *lengths) {
  float x = 0;
  for (int i = 0; i < lengths[threadIdx.x / 32]; ++i)
    x += __shfl_xor_sync(~0u, x, 1);
  __syncthreads();
  out[threadIdx.x] = x;
}
void runLeaderInEachWarp(float *out, const int *lengths) { leaderInEachWarp<<<1, 64>>>(out, lengths); }

__global__ void gridBarrier(float *out) {
  if (threadIdx.x == 0)
    cg::this_grid().sync();
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 comes to 'sync', but thread 63, which it waits for, does not [cuda-divergent-barrier]
  out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
void runGridBarrier(float *out) { gridBarrier<<<1, 64>>>(out); }
