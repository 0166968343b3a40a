// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cooperative_groups.h>
__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void plainSum(const float *in, float *sum) { *sum += in[place()]; }
// CHECK: :[[@LINE-1]]:57: warning: thread 63 updates '*sum' and thread 0 updates '*sum', both at element 0 of a buffer, with no barrier between [cuda-global-race]
void sum(float *in, float *out) { plainSum<<<4, 64>>>(in, out); }

__global__ void alone(float *sum) { *sum += 1; }
void oneThread(float *p) { alone<<<1, 1>>>(p); }
__global__ void noLaunchInSight(float *sum) { *sum += 1; }

__global__ void atomicSum(const float *in, float *sum) { atomicAdd(sum, in[place()]); }
void rightSum(float *in, float *out) { atomicSum<<<4, 64>>>(in, out); }

__device__ int calls;
__global__ void countBlocks() {
  if (threadIdx.x == 0)
    ++calls;
    // CHECK: :[[@LINE-1]]:7: warning: thread 0 of block 3 updates 'calls' and thread 0 of block 0 updates 'calls', both at element 0 of a buffer, and nothing orders the two blocks [cuda-global-race]
}
void count() { countBlocks<<<4, 64>>>(); }

__global__ void inPlace(float *values, int n) {
  int i = place();
  if (i > 0 && i < n - 1)
    values[i] = values[i - 1] + values[i + 1];
    // CHECK: :[[@LINE-1]]:5: warning: with n = 1000, thread 0 of block 1 writes 'values[i]' and thread 63 of block 0 reads 'values[i + 1]', both at element 64 of a buffer, and nothing orders the two blocks [cuda-global-race]
}
void smooth(float *p, int n) { inPlace<<<(n + 63) / 64, 64>>>(p, n); }

__global__ void stencil(const float *in, float *out) { out[place()] = in[place()] + in[place() + 1]; }
void twoBuffers(float *in, float *out) { stencil<<<4, 64>>>(in, out); }

__global__ void shifted(const float *in, float *out) { out[place()] = in[place() + 1]; }
// CHECK: :[[@LINE-1]]:56: warning: thread 1 writes 'out[place()]' and thread 0 reads 'in[place() + 1]', both at element 1 of a buffer, with no barrier between [cuda-global-race]
void oneBufferTwice(float *p) { shifted<<<4, 64>>>(p, p); }

__global__ void redBlack(float *values, int colour) {
  int i = 2 * place() + 1 + colour;
  values[i] = values[i - 1] + values[i + 1];
}
void relax(float *p, int colour) { redBlack<<<4, 64>>>(p, colour); }

__global__ void forgetsBlock(const float *in, float *out) { out[threadIdx.x] = in[place()]; }
// CHECK: :[[@LINE-1]]:61: warning: thread 0 of block 3 writes 'out[threadIdx.x]' and thread 0 of block 0 writes 'out[threadIdx.x]', both at element 0 of a buffer, and nothing orders the two blocks [cuda-global-race]
void blocks(float *in, float *out) { forgetsBlock<<<4, 64>>>(in, out); }

__global__ void forgetsRow(float *out) { out[place()] += 1; }
// CHECK: :[[@LINE-1]]:42: warning: thread (0, 15) updates 'out[place()]' and thread (0, 0) updates 'out[place()]', both at element 0 of a buffer, with no barrier between [cuda-global-race]
void rows(float *p) { forgetsRow<<<1, dim3(16, 16)>>>(p); }

__global__ void sameValue(const float *in, int *found, float *copy) {
  if (in[place()] > 0)
    *found = 1;
  copy[threadIdx.x] = in[threadIdx.x];
}
void search(float *in, int *found, float *copy) { sameValue<<<4, 64>>>(in, found, copy); }

__global__ void blockBarrierOnly(float *values, float *out) {
  values[place()] = place();
  __syncthreads();
  out[place()] = values[255 - place()];
  // CHECK: :[[@LINE-1]]:18: warning: thread 63 of block 3 reads 'values[255 - place()]' and thread 0 of block 0 writes 'values[place()]', both at element 0 of a buffer, and nothing orders the two blocks [cuda-global-race]
}
void notGridWide(float *p, float *out) { blockBarrierOnly<<<4, 64>>>(p, out); }

__global__ void withinBlock(float *values, float *out) {
  values[place()] = place();
  __syncthreads();
  out[place()] = values[place() ^ 63];
}
void blockWide(float *p, float *out) { withinBlock<<<4, 64>>>(p, out); }

__global__ void gridBarrier(float *values, float *out) {
  values[place()] = place();
  cooperative_groups::this_grid().sync();
  out[place()] = values[255 - place()];
}
void gridWide(float *p, float *out) { gridBarrier<<<4, 64>>>(p, out); }

__global__ void clearsItsSum(int *sum) {
  if (place() == 0)
    *sum = 0;
  __syncthreads();
  atomicAdd(sum, 1);
  // CHECK: :[[@LINE-1]]:13: warning: thread 0 of block 3 has an atomic at 'sum' and thread 0 of block 0 writes '*sum', both at element 0 of a buffer, and nothing orders the two blocks [cuda-global-race]
}
void cleared(int *p) { clearsItsSum<<<4, 64>>>(p); }

__global__ void lastBlockAdds(float *parts, unsigned *arrived, float *out) {
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicInc(arrived, gridDim.x) == gridDim.x - 1)
    *out = parts[0] + parts[1];
}
void lastBlock(float *parts, unsigned *arrived, float *out) { lastBlockAdds<<<2, 64>>>(parts, arrived, out); }

__global__ void locked(int *lock, int *sum) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  *sum += 1;
  atomicExch(lock, 0);
}
void withLock(int *lock, int *sum) { locked<<<4, 1>>>(lock, sum); }

__global__ void compareAndSwap(int *largest, const int *in) {
  int old = *largest, assumed;
  do {
    assumed = old;
    old = atomicCAS(largest, assumed, max(assumed, in[place()]));
  } while (old != assumed);
}
void maximum(int *largest, int *in) { compareAndSwap<<<4, 64>>>(largest, in); }

__global__ void byData(float *out, const int *where) { out[where[place()]] += 1; }
void scatter(float *out, int *where) { byData<<<4, 64>>>(out, where); }

__global__ void gridStride(float *values, int n) {
  for (int i = place(); i < n; i += gridDim.x * blockDim.x)
    values[i] *= 2;
}
void stride(float *p, int n, int blocks) { gridStride<<<blocks, 64>>>(p, n); }

__global__ void blockStride(float *values, int n) {
  for (int i = place(); i < n; i += blockDim.x)
    values[i] *= 2;
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 updates 'values[i]' and thread 0 of block 1 updates 'values[i]' in an earlier turn of the loop, both at element 64 of a buffer, and nothing orders the two blocks [cuda-global-race]
}
void shortStride(float *p) { blockStride<<<4, 64>>>(p, 1000); }

__global__ void pitched(float *values, int width, int height, int pitch) {
  int x = place(), y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    values[y * pitch + x] += 1;
}
void anyPitch(float *p, int width, int height, int pitch) { pitched<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(p, width, height, pitch); }

__global__ void clamped(const float *in, float *out, int n) {
  int i = min(place(), n - 1);
  out[i] = sqrtf(in[i]) * 2;
}
void clamp(float *in, float *out) { clamped<<<4, 64>>>(in, out, 200); }

__global__ void allLanesHoldTheSum(const float *in, float *out) {
  float x = in[place()];
  for (int step = 16; step > 0; step /= 2)
    x += __shfl_xor_sync(~0u, x, step);
  out[place() / 32] = x;
}
void butterfly(float *in, float *out) { allLanesHoldTheSum<<<4, 64>>>(in, out); }

__global__ void elimination(float *a, int n, int k) {
  int row = k + 1 + blockIdx.x, column = k + 1 + threadIdx.x;
  if (row < n && column < n)
    a[row * n + column] -= a[row * n + k] * a[k * n + column];
}
void eliminate(float *a, int n) {
  for (int k = 0; k < n - 1; ++k)
    elimination<<<n, 256>>>(a, n, k);
}

__global__ void shortestPaths(int *d, int n, int k) {
  int i = blockIdx.x, j = threadIdx.x;
  if (d[i * n + k] + d[k * n + j] < d[i * n + j])
    d[i * n + j] = d[i * n + k] + d[k * n + j];
}
void floyd(int *d) {
  for (int k = 0; k < 64; ++k)
    shortestPaths<<<64, 64>>>(d, 64, k);
}

__global__ void bitFlags(unsigned *bits) { bits[place() / 32] |= 1u << place() % 32; }
// CHECK: :[[@LINE-1]]:44: warning: thread 1 updates 'bits[place() / 32]' and thread 0 updates 'bits[place() / 32]', both at element 0 of a buffer, with no barrier between [cuda-global-race]
void flags(unsigned *p) { bitFlags<<<4, 64>>>(p); }
