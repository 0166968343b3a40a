// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
// With no launch in sight, a kernel is tried with the blocks that fit it.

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

__global__ void transpose(float *values) {
  __shared__ float tile[16][17];
  tile[threadIdx.y][threadIdx.x] = values[threadIdx.y * 16 + threadIdx.x];
  values[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
  // CHECK: :[[@LINE-1]]:44: warning: thread (0, 1) reads 'tile[threadIdx.x][threadIdx.y]' and thread (1, 0) writes 'tile[threadIdx.y][threadIdx.x]', both at element 1 of shared memory, with no barrier between [cuda-shared-race]
}

__global__ void broadcast(const float *in, float *out) {
  __shared__ float first;
  if (threadIdx.x == 0)
    first = *in;
  out[threadIdx.x] = first;
  // CHECK: :[[@LINE-1]]:22: warning: thread 255 reads 'first' and thread 0 writes 'first', both at element 0 of shared memory, with no barrier between [cuda-shared-race]
}

__global__ void __launch_bounds__(1) oneThread(float *out) {
  __shared__ float sum;
  sum = out[threadIdx.x];
  sum += 1;
  *out = sum;
}

__global__ void serialWithSharedScratch(float *out) {
  __shared__ float scratch[8];
  for (int i = 0; i < 8; ++i)
    scratch[i] = out[i];
  for (int i = 1; i < 8; ++i)
    scratch[i] += scratch[i - 1];
  out[0] = scratch[7];
}

__global__ void underTest(float *out) {
  if (threadIdx.x < 16)
    __syncthreads();
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 comes to '__syncthreads', but thread 255, which it waits for, does not [cuda-divergent-barrier]
  out[threadIdx.x] = 1;
}

__global__ void fullMask(float *out) {
  float x = out[threadIdx.x];
  if (threadIdx.x < 16)
    x += __shfl_down_sync(0xffffffff, x, 8);
    // CHECK: :[[@LINE-1]]:10: warning: thread 0 of block 0 comes to '__shfl_down_sync', but thread 16, which it waits for, does not [cuda-divergent-barrier]
  out[threadIdx.x] = x;
}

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

__global__ void rowForEachWarp(float *out, int rows) {
  float x = 0;
  for (int row = threadIdx.y; row < rows; row += blockDim.y)
    x += __shfl_xor_sync(~0u, out[row], 1);
  out[1024 + threadIdx.y * 32 + threadIdx.x] = x;
}

__global__ void firstRowIsAWarp(float *out) {
  float x = out[threadIdx.y * 32 + threadIdx.x];
  if (threadIdx.y == 0)
    x += __shfl_xor_sync(~0u, x, 1);
  out[threadIdx.y * 32 + threadIdx.x] = x;
}

// A launch that is very far down a chain of calls still gives the block's shape.
__global__ void perWarp(float *values, int n) {
  extern __shared__ float row[];
  for (int i = threadIdx.x; i < n; i += 32)
    row[i] = values[i];
  for (int i = threadIdx.x; i < n; i += 32)
    row[i] = 2 * row[i];
}
template <int Depth> void descend(float *values, int n) { descend<Depth - 1>(values, n); }
template <> void descend<0>(float *values, int n) { perWarp<<<1, 32, n * sizeof(float)>>>(values, n); }
void top(float *values, int n) { descend<8>(values, n); }

// So does one that no known caller gets to.
__global__ void seldom(float *values, int n) {
  extern __shared__ float row[];
  for (int i = threadIdx.x; i < n; i += 32)
    row[i] = values[i];
  for (int i = threadIdx.x; i < n; i += 32)
    row[i] = 2 * row[i];
}
static void ifRoomy(float *values, int n, int room) {
  if (n > 0 && n < room)
    seldom<<<1, 32, n * sizeof(float)>>>(values, n);
}
void cramped(float *values, int n) { ifRoomy(values, n, 0); }

// Far down a chain, the shape may also come from a near caller.
__global__ void shifted(float *values) {
  __shared__ float row[512];
  row[threadIdx.x] = 0;
  row[threadIdx.x + 32] = values[threadIdx.x];
  values[threadIdx.x] = row[threadIdx.x] + row[threadIdx.x + 32];
}
static void withThreads(int threads, float *values) { shifted<<<1, threads>>>(values); }
template <int Depth> void handDown(float *values) { handDown<Depth - 1>(values); }
template <> void handDown<0>(float *values) { withThreads(32, values); }
void farAbove(float *values) { handDown<8>(values); }
