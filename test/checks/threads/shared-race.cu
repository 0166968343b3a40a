// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

template <bool Waits> __global__ void reverse(float *values) {
  __shared__ float tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  if (Waits)
    __syncthreads();
  values[threadIdx.x] = tile[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:25: warning: thread 63 reads 'tile[63 - threadIdx.x]' and thread 0 writes 'tile[threadIdx.x]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}
void reversal(float *p) { reverse<true><<<1, 64>>>(p); }
void hastyReversal(float *p) { reverse<false><<<1, 64>>>(p); }

__global__ void ownCell(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  out[threadIdx.x] = 2 * tile[threadIdx.x];
}
void runOwnCell(float *out) { ownCell<<<1, 64>>>(out); }

__global__ void reduce(const float *in, float *out) {
  extern __shared__ float parts[];
  unsigned t = threadIdx.x;
  parts[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
    if (t < step)
      parts[t] += parts[t + step];
    __syncthreads();
  }
  if (t == 0)
    out[blockIdx.x] = parts[0];
}
void reduction(float *in, float *out, int blocks) { reduce<<<blocks, 256, 1024>>>(in, out); }

__global__ void hastyReduce(const float *in, float *out) {
  __shared__ float parts[256];
  unsigned t = threadIdx.x;
  parts[t] = in[t];
  __syncthreads();
  for (unsigned step = 128; step > 0; step /= 2)
    if (t < step)
      parts[t] += parts[t + step];
      // CHECK: :[[@LINE-1]]:19: warning: thread 0 reads 'parts[t + step]' and thread 64 updates 'parts[t]' in an earlier turn of the loop, both at element 64 of shared memory, with no barrier between [cuda-shared-race]
  if (t == 0)
    *out = parts[0];
}
void runHastyReduce(const float *in, float *out) { hastyReduce<<<1, 256>>>(in, out); }

__global__ void scanInPlace(int *values) {
  __shared__ int sums[128];
  int t = threadIdx.x;
  sums[t] = values[t];
  __syncthreads();
  for (int step = 1; step < 128; step *= 2) {
    if (t >= step)
      sums[t] += sums[t - step];
      // CHECK: :[[@LINE-1]]:7: warning: thread 126 updates 'sums[t]' and thread 127 reads 'sums[t - step]', both at element 126 of shared memory, with no barrier between [cuda-shared-race]
    __syncthreads();
  }
  values[t] = sums[t];
}
void scan(int *p) { scanInPlace<<<1, 128>>>(p); }

__global__ void scanInTwoBuffers(int *values) {
  __shared__ int sums[2][128];
  int t = threadIdx.x, from = 0;
  sums[0][t] = values[t];
  __syncthreads();
  for (int step = 1; step < 128; step *= 2, from = 1 - from) {
    sums[1 - from][t] = sums[from][t] + (t >= step ? sums[from][t - step] : 0);
    __syncthreads();
  }
  values[t] = sums[from][t];
}
void runScanInTwoBuffers(int *values) { scanInTwoBuffers<<<1, 128>>>(values); }

__global__ void bitonic(int *values) {
  __shared__ int keys[128];
  unsigned t = threadIdx.x;
  keys[t] = values[t];
  __syncthreads();
  for (unsigned k = 2; k <= 128; k *= 2)
    for (unsigned j = k / 2; j > 0; j /= 2) {
      if (unsigned other = t ^ j; other > t && (keys[t] > keys[other]) == ((t & k) == 0)) {
        int held = keys[t];
        keys[t] = keys[other];
        keys[other] = held;
      }
      __syncthreads();
    }
  values[t] = keys[t];
}
void sort(int *p) { bitonic<<<1, 128>>>(p); }

__global__ void product(const float *a, float *out, int n) {
  __shared__ float tile[16][16];
  float sum = 0;
  for (int first = 0; first < n; first += 16) {
    tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * n + first + threadIdx.x];
    // CHECK: :[[@LINE-1]]:5: warning: thread (0, 0) writes 'tile[threadIdx.y][threadIdx.x]' and thread (1, 0) reads 'tile[threadIdx.y][k]' in an earlier turn of the loop, both at element 0 of shared memory, with no barrier between [cuda-shared-race]
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      sum += tile[threadIdx.y][k] * tile[k][threadIdx.x];
  }
  out[threadIdx.y * 16 + threadIdx.x] = sum;
}
void multiply(float *a, float *out) { product<<<1, dim3(16, 16)>>>(a, out, 64); }

__global__ void transpose(float *values) {
  __shared__ float tile[16][17];
  tile[threadIdx.y][threadIdx.x] = values[threadIdx.y * 16 + threadIdx.x];
  values[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
  // CHECK: :[[@LINE-1]]:44: warning: thread (0, 1) reads 'tile[threadIdx.x][threadIdx.y]' and thread (1, 0) writes 'tile[threadIdx.y][threadIdx.x]', both at element 1 of shared memory, with no barrier between [cuda-shared-race]
}
void runTranspose(float *values) { transpose<<<1, dim3(16, 16)>>>(values); }

__global__ void forgetsDepth(const float *in, float *out) {
  __shared__ float tile[4][4];
  int i = (threadIdx.z * 4 + threadIdx.y) * 4 + threadIdx.x;
  tile[threadIdx.y][threadIdx.x] = in[i];
  // CHECK: :[[@LINE-1]]:3: warning: thread (0, 0, 1) writes 'tile[threadIdx.y][threadIdx.x]' and thread (0, 0, 0) writes 'tile[threadIdx.y][threadIdx.x]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
  __syncthreads();
  out[i] = tile[threadIdx.x][threadIdx.y];
}
void cube(float *in, float *out) { forgetsDepth<<<1, dim3(4, 4, 4)>>>(in, out); }

__global__ void sameValue(const float *in, float *out, float factor) {
  __shared__ float scale, first;
  __shared__ bool any;
  scale = factor * 2;
  first = in[blockIdx.x];
  any = false;
  __syncthreads();
  if (in[threadIdx.x] > 0)
    any = true;
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = any ? scale : first;
}
void agree(float *in, float *out, float factor) { sameValue<<<2, 64>>>(in, out, factor); }

__global__ void sameComputedValue(const float *in, float *out, float x) {
  __shared__ float root;
  __shared__ float2 pair;
  root = sqrtf(x) + in[0] / 3.f;
  pair = make_float2(x, 1.f);
  __syncthreads();
  out[threadIdx.x] = root + pair.x;
}
void agreeAgain(float *in, float *out, float x) { sameComputedValue<<<1, 64>>>(in, out, x); }

__global__ void broadcast(const float *in, float *out) {
  __shared__ float first;
  if (threadIdx.x == 0)
    first = *in;
  out[threadIdx.x] = first;
  // CHECK: :[[@LINE-1]]:22: warning: thread 63 reads 'first' and thread 0 writes 'first', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}
void runBroadcast(const float *in, float *out) { broadcast<<<1, 64>>>(in, out); }

__global__ void lockstep(float *out) {
  __shared__ volatile float parts[64];
  int t = threadIdx.x;
  parts[t] = out[t];
  __syncthreads();
  if (t < 32) {
    parts[t] += parts[t + 32];
    parts[t] += parts[t + 16];
    // CHECK: :[[@LINE-1]]:17: warning: thread 0 reads 'parts[t + 16]' and thread 16 updates 'parts[t]', both at element 16 of shared memory, with no barrier between [cuda-shared-race]
  }
}
void runLockstep(float *out) { lockstep<<<1, 64>>>(out); }

__global__ void inOneWarp(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
}
void runInOneWarp(float *out) { inOneWarp<<<1, 64>>>(out); }

__global__ void acrossWarps(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 32];
  // CHECK: :[[@LINE-1]]:22: warning: thread 32 reads 'tile[threadIdx.x ^ 32]' and thread 0 writes 'tile[threadIdx.x]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}
void warps(float *p) { acrossWarps<<<1, 64>>>(p); }

__global__ void shuffleOrdersNothing(float *out) {
  __shared__ float tile[32];
  tile[threadIdx.x] = out[threadIdx.x];
  float x = __shfl_xor_sync(~0u, 1.f, 1);
  out[threadIdx.x] = x + tile[threadIdx.x ^ 1];
  // CHECK: :[[@LINE-1]]:26: warning: thread 1 reads 'tile[threadIdx.x ^ 1]' and thread 0 writes 'tile[threadIdx.x]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}
void runShuffleOrdersNothing(float *out) { shuffleOrdersNothing<<<1, 32>>>(out); }

__global__ void fenceMakesNobodyWait(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  __threadfence_block();
  out[threadIdx.x] = tile[63 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:22: warning: thread 63 reads 'tile[63 - threadIdx.x]' and thread 0 writes 'tile[threadIdx.x]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}
void fence(float *p) { fenceMakesNobodyWait<<<1, 64>>>(p); }

__global__ void syncwarpInBranches(float *out) {
  __shared__ float tile[32];
  if (threadIdx.x < 16) {
    tile[threadIdx.x] = 1;
    __syncwarp();
  } else {
    tile[threadIdx.x] = 2;
    __syncwarp();
  }
  out[threadIdx.x] = tile[31 - threadIdx.x];
}
void runSyncwarpInBranches(float *out) { syncwarpInBranches<<<1, 32>>>(out); }

__global__ void histogram(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[threadIdx.x]], 1);
  __syncthreads();
  atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
}
void runHistogram(const unsigned char *in, int *out) { histogram<<<1, 256>>>(in, out); }

__global__ void hastyHistogram(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[threadIdx.x]], 1);
  atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);
  // CHECK: :[[@LINE-1]]:32: warning: thread 1 reads 'bins[threadIdx.x]' and thread 0 has an atomic at '&bins[in[threadIdx.x]]', both at element 1 of shared memory, with no barrier between [cuda-shared-race]
}
void runHastyHistogram(const unsigned char *in, int *out) { hastyHistogram<<<1, 256>>>(in, out); }

__global__ void twoHalvesOfOneArray(const unsigned char *in, int *out) {
  __shared__ int cells[512];
  cells[threadIdx.x] = 0;
  __syncthreads();
  cells[256 + threadIdx.x] = in[threadIdx.x];
  atomicAdd(&cells[in[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x] + cells[511 - threadIdx.x];
}
void halves(unsigned char *in, int *out) { twoHalvesOfOneArray<<<1, 256>>>(in, out); }

__global__ void counterClearedLate(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0)
    count = 0;
  atomicAdd(&count, 1);
  // CHECK: :[[@LINE-1]]:13: warning: thread 63 has an atomic at '&count' and thread 0 writes 'count', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
  __syncthreads();
  out[threadIdx.x] = count;
}
void runCounterClearedLate(int *out) { counterClearedLate<<<1, 64>>>(out); }

__global__ void carved(float *out) {
  extern __shared__ float room[];
  float *first = room, *second = room + blockDim.x;
  first[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  second[threadIdx.x] = first[blockDim.x - 1 - threadIdx.x];
}
void runCarved(float *out) { carved<<<1, 64, 512>>>(out); }

__global__ void twoNamesForOnePlace(float *out) {
  extern __shared__ float first[], second[];
  first[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  second[threadIdx.x] = first[blockDim.x - 1 - threadIdx.x];
  // CHECK: :[[@LINE-1]]:3: warning: thread 63 writes 'second[threadIdx.x]' and thread 0 reads 'first[blockDim.x - 1 - threadIdx.x]', both at element 63 of shared memory, with no barrier between [cuda-shared-race]
}
void runTwoNamesForOnePlace(float *out) { twoNamesForOnePlace<<<1, 64, 512>>>(out); }

__device__ float blockSum(float value) {
  __shared__ float parts[32];
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x % 32 == 0)
    parts[threadIdx.x / 32] = value;
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 writes 'parts[threadIdx.x / 32]' and thread 63 reads 'parts[0]', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
  __syncthreads();
  return parts[0] + parts[1];
}
__global__ void helperTwice(float *out) {
  float sum = blockSum(out[threadIdx.x]);
  out[threadIdx.x] = blockSum(sum * out[threadIdx.x]);
}
void twice(float *p) { helperTwice<<<1, 64>>>(p); }

__global__ void groups(float *out) {
  __shared__ float tile[64];
  cg::thread_block block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  tile[block.thread_rank()] = 1;
  cg::sync(block);
  float x = tile[63 - block.thread_rank()];
  block.sync();
  tile[block.thread_rank()] = x;
  warp.sync();
  out[block.thread_rank()] = tile[block.thread_rank() ^ 1];
}
void inGroups(float *p) { groups<<<1, 64>>>(p); }

__global__ void groupOverwrites(float *out) {
  __shared__ float tile[64];
  cg::thread_block block = cg::this_thread_block();
  tile[block.thread_rank()] = out[block.thread_rank()];
  block.sync();
  float x = tile[63 - block.thread_rank()];
  tile[block.thread_rank()] = x;
  // CHECK: :[[@LINE-1]]:3: warning: thread 63 writes 'tile[block.thread_rank()]' and thread 0 reads 'tile[63 - block.thread_rank()]', both at element 63 of shared memory, with no barrier between [cuda-shared-race]
}
void overwrite(float *p) { groupOverwrites<<<1, 64>>>(p); }

__device__ void meet(cg::thread_group group) { group.sync(); }
__global__ void anyGroup(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  meet(cg::this_thread_block());
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void runAnyGroup(float *out) { anyGroup<<<1, 64>>>(out); }

__global__ void assembly(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  asm volatile("bar.sync 0;");
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
void runAssembly(float *out) { assembly<<<1, 64>>>(out); }

__global__ void votingBarrier(float *out) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  if (__syncthreads_or(out[threadIdx.x] > 0))
    out[threadIdx.x] = tile[63 - threadIdx.x];
}
void runVotingBarrier(float *out) { votingBarrier<<<1, 64>>>(out); }

__global__ void dataChooseTheCell(float *out, const int *where) {
  __shared__ float tile[64];
  tile[where[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];
}
void runDataChooseTheCell(float *out, const int *where) { dataChooseTheCell<<<1, 64>>>(out, where); }

__global__ void oneWinner(const int *keys, int *out, int wanted) {
  __shared__ int winner;
  if (keys[threadIdx.x] == wanted)
    winner = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = winner;
}
void runOneWinner(const int *keys, int *out, int wanted) { oneWinner<<<1, 64>>>(keys, out, wanted); }

__global__ void neighbouringBytes(char *out) {
  __shared__ char flags[64];
  __shared__ struct { short low, high; } pair;
  flags[threadIdx.x] = threadIdx.x;
  if (threadIdx.x == 0)
    pair.low = 1;
  if (threadIdx.x == 1)
    pair.high = 2;
  __syncthreads();
  out[threadIdx.x] = flags[63 - threadIdx.x] + pair.low;
}
void runNeighbouringBytes(char *out) { neighbouringBytes<<<1, 64>>>(out); }

__global__ void __launch_bounds__(1) oneThread(float *out) {
  __shared__ float sum;
  sum = out[threadIdx.x];
  sum += 1;
  *out = sum;
}
void runOneThread(float *out) { oneThread<<<1, 1>>>(out); }

__global__ void serialWithSharedScratch(float *out) {
  __shared__ float scratch[8];
  for (int i = 0; i < 8; ++i)
    scratch[i] = out[i];
  for (int i = 1; i < 8; ++i)
    scratch[i] += scratch[i - 1];
  out[0] = scratch[7];
}
void runSerialWithSharedScratch(float *out) { serialWithSharedScratch<<<1, 1>>>(out); }

__global__ void barrierByFlag(float *out, bool exchanges) {
  __shared__ float tile[64];
  tile[threadIdx.x] = out[threadIdx.x];
  if (exchanges)
    __syncthreads();
  out[threadIdx.x] = tile[exchanges ? 63 - threadIdx.x : threadIdx.x];
}
void runBarrierByFlag(float *out, bool exchanges) { barrierByFlag<<<1, 64>>>(out, exchanges); }

__global__ void takingTurns(float *out) {
  __shared__ float sum;
  for (int turn = 0; turn < blockDim.x; ++turn) {
    if (threadIdx.x == turn)
      sum = (turn ? sum : 0) + out[turn];
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}
void runTakingTurns(float *out) { takingTurns<<<1, 64>>>(out); }

__global__ void untilStable(int *values) {
  __shared__ bool changed;
  do {
    __syncthreads();
    if (threadIdx.x == 0)
      changed = false;
    __syncthreads();
    if (values[threadIdx.x] > 0) {
      --values[threadIdx.x];
      changed = true;
    }
    __syncthreads();
  } while (changed);
}
void runUntilStable(int *values) { untilStable<<<1, 64>>>(values); }

__global__ void flagClearedTooSoon(int *values) {
  __shared__ bool changed;
  do {
    if (threadIdx.x == 0)
      changed = false;
      // CHECK: :[[@LINE-1]]:7: warning: thread 0 writes 'changed' and thread 63 reads 'changed' in an earlier turn of the loop, both at byte 0 of shared memory, with no barrier between [cuda-shared-race]
    __syncthreads();
    if (values[threadIdx.x]-- > 0)
      changed = true;
    __syncthreads();
  } while (changed);
}
void runFlagClearedTooSoon(int *values) { flagClearedTooSoon<<<1, 64>>>(values); }

template <bool Waits> __global__ void lastOfEachWarp(float *values) {
  __shared__ float sums[4];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (warp.thread_rank() == warp.size() - 1)
    sums[warp.meta_group_rank()] = values[threadIdx.x];
  if (Waits)
    __syncthreads();
  values[threadIdx.x] = sums[0];
  // CHECK: :[[@LINE-1]]:25: warning: thread 0 reads 'sums[0]' and thread 31 writes 'sums[warp.meta_group_rank()]'
}
void runLastOfEachWarp(float *values) {
  lastOfEachWarp<true><<<1, 128>>>(values);
  lastOfEachWarp<false><<<1, 128>>>(values);
}

// Too expensive for all threads to run, and no scout writes the cell.
template <bool Waits> __global__ void middleOfTable(float *values) {
  __shared__ float table[1024];
  table[threadIdx.x] = values[threadIdx.x];
  if (Waits)
    __syncthreads();
  float sum = table[700];
  // CHECK: :[[@LINE-1]]:15: warning: thread 0 reads 'table[700]' and thread 700 writes 'table[threadIdx.x]'
  for (int i = 0; i < 16; ++i)
    sum = sum * sum + i;
  values[threadIdx.x] = sum;
}
void runMiddleOfTable(float *values) {
  middleOfTable<true><<<1, 1024>>>(values);
  middleOfTable<false><<<1, 1024>>>(values);
}

template <bool Waits> __global__ void halves(float *values, int log2n) {
  extern __shared__ float cells[];
  cells[threadIdx.x] = values[threadIdx.x];
  if (Waits)
    __syncthreads();
  if (threadIdx.x < (1 << log2n) / 2)
    values[threadIdx.x] = cells[threadIdx.x + 1];
    // CHECK: :[[@LINE-1]]:27: warning: with log2n = 9, thread 0 reads 'cells[threadIdx.x + 1]' and thread 1 writes
}
void runHalves(float *values, int log2n) {
  halves<true><<<1, 64, 512>>>(values, log2n);
  halves<false><<<1, 64, 512>>>(values, log2n);
}

// A width of 1 would need no barrier.
template <bool Waits> __global__ void window(float *values, int width) {
  __shared__ float row[80];
  row[threadIdx.x] = values[threadIdx.x];
  if (Waits)
    __syncthreads();
  values[threadIdx.x] = row[(threadIdx.x + width / 2) % 64];
  // CHECK: :[[@LINE-1]]:25: warning: thread 63 reads 'row[(threadIdx.x + width / 2) % 64]' and thread 0 writes
}
void runWindows(float *values) {
  for (int width = 3; width < 10; width += 2) {
    window<true><<<1, 64>>>(values, width);
    window<false><<<1, 64>>>(values, width);
  }
}
