// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
// What orders the work of two streams.
#include "Inputs/setup.h"
#include <cooperative_groups.h>
#include <utility>
#include <vector>

__device__ float table[N];
__global__ void lookUp(float *out) { out[threadIdx.x] = table[threadIdx.x]; }
__global__ void count(float *sum) { atomicAdd(sum, 1.f); }
__global__ void scale(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= 2;
}

void readAfterWrite() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void writeAfterRead() {
  Setup s;
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
  produce<<<4, 256, 0, s.b>>>(s.device);
  // CHECK: :[[@LINE-1]]:3: warning: 'produce' on 's.b' writes memory that 'consume' on 's.a' may read at the same time [cuda-stream-race]
}

void bothRead() {
  Setup s;
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
  consume<<<4, 256, 0, s.b>>>(s.device, s.third);
}

void bothAtomic() {
  Setup s;
  count<<<4, 256, 0, s.a>>>(s.device);
  count<<<4, 256, 0, s.b>>>(s.device);
  cudaMemsetAsync(s.device, 0, 4, s.a);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' on 's.a' writes memory that 'count' on 's.b' may write at the same time [cuda-stream-race]
}

void twoBlockingStreams() {
  Setup s;
  produce<<<4, 256, 0, s.blocking>>>(s.device);
  consume<<<4, 256, 0, s.blocking2>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.blocking2' reads memory that 'produce' on 's.blocking' may write at the same time [cuda-stream-race]
}

void legacyStreamBetween() {
  Setup s;
  produce<<<4, 256, 0, s.blocking>>>(s.device);
  cudaMemsetAsync(s.third, 0, Bytes, cudaStreamLegacy);
  consume<<<4, 256, 0, s.blocking2>>>(s.device, s.other);
}

void legacyStream() {
  Setup s;
  produce<<<4, 256>>>(s.device);
  consume<<<4, 256, 0, s.blocking>>>(s.device, s.other);
  consume<<<4, 256, 0, s.a>>>(s.device, s.third);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.a' reads memory that 'produce' on the default stream may write at the same time [cuda-stream-race]
}

void perThreadStream() {
  Setup s;
  produce<<<4, 256, 0, cudaStreamPerThread>>>(s.device);
  consume<<<4, 256, 0, s.blocking>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.blocking' reads memory that 'produce' on '(cudaStream_t)2' may write at the same time [cuda-stream-race]
  produce<<<4, 256, 0, cudaStreamPerThread>>>(s.third);
  cudaMemcpy(s.pageable, s.third, Bytes, cudaMemcpyDeviceToHost);
}

void plainCopy() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaMemcpy(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' on the default stream reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void plainFill() {
  Setup s;
  cudaMemset(s.device, 0, Bytes);
  count<<<4, 256, 0, s.a>>>(s.device);
  // CHECK: :[[@LINE-1]]:3: warning: 'count' on 's.a' writes memory that 'cudaMemset' on the default stream may write at the same time [cuda-stream-race]
}

void pinnedUpload() {
  Setup s;
  cudaMemcpy(s.device, s.pinned, Bytes, cudaMemcpyHostToDevice);
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
}

void stagedUpload() {
  Setup s;
  cudaMemcpy(s.device, s.pageable, Bytes, cudaMemcpyHostToDevice);
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.a' reads memory that 'cudaMemcpy' on the default stream may write at the same time [cuda-stream-race]
}

void copyOnDevice() {
  Setup s;
  cudaMemcpy(s.other, s.device, Bytes, cudaMemcpyDeviceToDevice);
  produce<<<4, 256, 0, s.a>>>(s.device);
  // CHECK: :[[@LINE-1]]:3: warning: 'produce' on 's.a' writes memory that 'cudaMemcpy' on the default stream may read at the same time [cuda-stream-race]
}

void peerCopies() {
  Setup s;
  cudaMemcpyPeerAsync(s.other, 1, s.device, 0, Bytes, s.a);
  consume<<<4, 256, 0, s.b>>>(s.other, s.third);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'cudaMemcpyPeerAsync' on 's.a' may write at the same time [cuda-stream-race]
  cudaDeviceSynchronize();
  cudaMemcpyPeerAsync(s.other, 1, s.device, 0, Bytes, s.a);
  consume<<<4, 256, 0, s.a>>>(s.other, s.third);
}

void symbol() {
  Setup s;
  cudaMemcpyToSymbolAsync(table, s.pinned, Bytes, 0, cudaMemcpyHostToDevice, s.a);
  lookUp<<<1, 256, 0, s.a>>>(s.device);
  lookUp<<<1, 256, 0, s.b>>>(s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'lookUp' on 's.b' reads memory that 'cudaMemcpyToSymbolAsync' on 's.a' may write at the same time [cuda-stream-race]
}

void halvesOfSymbol() {
  Setup s;
  cudaMemcpyToSymbolAsync(table, s.pinned, Bytes / 2, 0, cudaMemcpyHostToDevice, s.a);
  cudaMemcpyToSymbolAsync(table, s.pinned, Bytes / 2, Bytes / 2, cudaMemcpyHostToDevice, s.b);
}

void columns() {
  Setup s;
  cudaMemset2DAsync(s.device, 128, 0, 64, 32, s.a);
  cudaMemset2DAsync(s.device + 16, 128, 1, 64, 32, s.b);
  cudaMemset2DAsync(s.device + 8, 128, 2, 64, 32, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset2DAsync' on 's.b' writes memory that 'cudaMemset2DAsync' on 's.a' may write at the same time [cuda-stream-race]
}

void event() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaEventRecord(s.done, s.a);
  cudaStreamWaitEvent(s.b, s.done, 0);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
}

void waitBeforeRecord() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaStreamWaitEvent(s.b, s.done, 0);
  cudaEventRecord(s.done, s.a);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void recordedAgain() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaEventRecord(s.done, s.a);
  cudaEventRecord(s.done, s.blocking);
  cudaStreamWaitEvent(s.b, s.done, 0);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void recordedAgainAfterTheWait() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaEventRecord(s.done, s.a);
  cudaStreamWaitEvent(s.blocking, s.done, 0);
  cudaEventRecord(s.done, s.blocking);
  cudaStreamWaitEvent(s.b, s.done, 0);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
}

void nextTurnOvertakes() {
  Setup s;
  for (int turn = 0; turn < 8; ++turn) {
    produce<<<4, 256, 0, s.a>>>(s.device);
    // CHECK: :[[@LINE-1]]:5: warning: 'produce' on 's.a' writes memory that 'consume' on 's.b' may read at the same time [cuda-stream-race]
    cudaEventRecord(s.done, s.a);
    cudaStreamWaitEvent(s.b, s.done, 0);
    consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  }
}

void orderedAllocation() {
  Setup s;
  float *p;
  cudaMallocAsync(&p, Bytes, s.a);
  produce<<<4, 256, 0, s.a>>>(p);
  cudaFreeAsync(p, s.a);
  cudaMallocAsync(&p, Bytes, s.a);
  produce<<<4, 256, 0, s.b>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'produce' on 's.b' writes memory that 'cudaMallocAsync' on 's.a' may allocate at the same time [cuda-stream-race]
}

void orderedFree() {
  Setup s;
  float *p;
  cudaMallocAsync(&p, Bytes, s.a);
  produce<<<4, 256, 0, s.a>>>(p);
  cudaFreeAsync(p, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFreeAsync' on 's.b' frees memory that 'produce' on 's.a' may write at the same time [cuda-stream-race]
}

void plainFreeOfOrderedMemory() {
  Setup s;
  float *p;
  cudaMallocAsync(&p, Bytes, s.a);
  produce<<<4, 256, 0, s.a>>>(p);
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: the host frees memory while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void pool() {
  Setup s;
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  float *p;
  cudaMallocFromPoolAsync(&p, Bytes, pool, s.a);
  produce<<<4, 256, 0, s.b>>>(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'produce' on 's.b' writes memory that 'cudaMallocFromPoolAsync' on 's.a' may allocate at the same time [cuda-stream-race]
}

void chunks() {
  Setup s;
  cudaStream_t streams[4];
  for (auto &each : streams)
    cudaStreamCreate(&each);
  for (int i = 0; i < 4; ++i) {
    cudaMemcpyAsync(s.device + i * 256, s.pinned + i * 256, Bytes / 4, cudaMemcpyHostToDevice, streams[i]);
    scale<<<1, 256, 0, streams[i]>>>(s.device + i * 256, 256);
  }
}

void forgottenOffset() {
  Setup s;
  std::vector<cudaStream_t> streams(4);
  for (int i = 0; i < 4; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < 4; ++i)
    scale<<<1, 256, 0, streams[i]>>>(s.device, 256);
    // CHECK: :[[@LINE-1]]:5: warning: 'scale' on 'streams[i]' writes memory that 'scale' on 'streams[i]' may write at the same time [cuda-stream-race]
}

void overlapByOne() {
  Setup s;
  scale<<<3, 256, 0, s.a>>>(s.device, 513);
  scale<<<2, 256, 0, s.b>>>(s.device + 512, 512);
  // CHECK: :[[@LINE-1]]:3: warning: 'scale' on 's.b' writes memory that 'scale' on 's.a' may write at the same time [cuda-stream-race]
}

void swappedBuffers() {
  Setup s;
  for (int turn = 0; turn < 8; ++turn) {
    produce<<<4, 256, 0, s.a>>>(s.device);
    std::swap(s.a, s.b);
    std::swap(s.device, s.other);
  }
}

void chunksOfAnySize(int chunk, int count) {
  Setup s;
  float *values;
  cudaMalloc(&values, chunk * count * sizeof(float));
  cudaStream_t streams[] = {s.a, s.b};
  for (int i = 0; i < count; ++i)
    scale<<<(chunk + 255) / 256, 256, 0, streams[i % 2]>>>(values + i * chunk, chunk);
}

__global__ void scaleFrom(float *values, int first, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[first + i] *= 2;
}
void offsetAsArgument(float *values, int half) {
  Setup s;
  scaleFrom<<<(half + 255) / 256, 256, 0, s.a>>>(values, 0, half);
  scaleFrom<<<(half + 255) / 256, 256, 0, s.b>>>(values, half, half);
}

__global__ void interior(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    values[i] = 1;
}
void borderAndInterior(float *values, int n) {
  Setup s;
  interior<<<(n + 255) / 256, 256, 0, s.a>>>(values, n);
  cudaMemsetAsync(values, 0, 4, s.b);
  cudaMemsetAsync(values + n - 1, 0, 4, s.b);
}

__global__ void outerParts(float *values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 256 || i >= 768)
    values[i] = 1;
}
void gapInTheMiddle() {
  Setup s;
  outerParts<<<4, 256, 0, s.a>>>(s.device);
  produce<<<2, 256, 0, s.b>>>(s.device + 256);
}

__global__ void everyOther(float *values, int first) { values[2 * threadIdx.x + first] = first; }
void interleaved() {
  Setup s;
  everyOther<<<1, 256, 0, s.a>>>(s.device, 0);
  everyOther<<<1, 256, 0, s.b>>>(s.device, 1);
}

__global__ void strided(float *values, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    values[i] = 1;
}
void gridStride() {
  Setup s;
  strided<<<1, 64, 0, s.a>>>(s.device, N / 2);
  strided<<<1, 64, 0, s.b>>>(s.device + N / 2, N / 2);
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyAsync' on 's.a' reads memory that 'strided' on 's.b' may write at the same time [cuda-stream-race]
}

// The caller may pass one stream twice.
void givenStreams(float *values, float *out, cudaStream_t first, cudaStream_t second) {
  produce<<<4, 256, 0, first>>>(values);
  consume<<<4, 256, 0, second>>>(values, out);
}

void eventOnlyForOtherStream(bool split) {
  Setup s;
  cudaStream_t second = split ? s.b : s.a;
  produce<<<4, 256, 0, s.a>>>(s.device);
  if (split) {
    cudaEventRecord(s.done, s.a);
    cudaStreamWaitEvent(second, s.done);
  }
  consume<<<4, 256, 0, second>>>(s.device, s.other);
}

void emptyFill() {
  Setup s;
  cudaMemsetAsync(s.device, 0, 0, s.a);
  cudaMemsetAsync(s.device, 0, Bytes, s.b);
}

struct Plan {
  float *values, *out;
  cudaStream_t stream;
};
template <bool UsesOwn> static void runPlans(int count) {
  Plan plans[8];
  for (int i = 0; i < count; ++i) {
    cudaStreamCreate(&plans[i].stream);
    cudaMalloc(&plans[i].values, Bytes);
    cudaMalloc(&plans[i].out, Bytes);
  }
  for (int i = 0; i < count; ++i) {
    produce<<<4, 256, 0, plans[i].stream>>>(plans[i].values);
    consume<<<4, 256, 0, plans[UsesOwn ? i : 0].stream>>>(plans[i].values, plans[i].out);
    // CHECK: :[[@LINE-1]]:5: warning: 'consume' on {{.*}} reads memory that 'produce' on 'plans[i].stream' may write at the same time
  }
  cudaDeviceSynchronize();
}

// A main that never returns is followed too.
int main(int count, char **) {
  runPlans<true>(count);
  runPlans<false>(count);
  exit(0);
}

// A host that uses atomics knows that the kernel is running.
__global__ void countInSystem(int *sum) { atomicAdd_system(sum, 1); }
int countOnBothSides() {
  int *sum;
  cudaMallocManaged(&sum, sizeof(int));
  countInSystem<<<1, 32>>>(sum);
  __sync_fetch_and_add(sum, 1);
  return *sum;
}

__global__ void together(float *values) {
  values[threadIdx.x] = 1;
  cooperative_groups::this_grid().sync();
}
void cooperativeKernels() {
  Setup s;
  together<<<1, 32, 0, s.a>>>(s.managed);
  together<<<1, 32, 0, s.b>>>(s.managed);
}
