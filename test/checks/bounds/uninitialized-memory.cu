// RUN: not %thrust-tidy --checks=-*,cuda-uninitialized-memory %s -- -std=c++17 | %check-messages
#include <cuda_fp16.h>

static int *ints(int n) {
  int *p;
  cudaMalloc(&p, n * sizeof(int));
  return p;
}
__global__ void add(int *sums) { sums[threadIdx.x] = sums[threadIdx.x] + 1; }
__global__ void set(int *sums) { sums[threadIdx.x] = 0; }
__global__ void tally(int *bins, const int *data) {
  if (data[threadIdx.x] > 0)
    atomicAdd(&bins[data[threadIdx.x]], 1);
}
void unseen(int *);

void never() { add<<<1, 8>>>(ints(8)); }
// CHECK: :[[@LINE-1]]:16: warning: thread 0 of block 0 reads 'sums[threadIdx.x]', which is device memory that nothing has written [cuda-uninitialized-memory]

void written(bool sometimes, int turns) {
  int *a = ints(8), *b = ints(8), *c = ints(8), *d = ints(8);
  set<<<1, 8>>>(a);
  unseen(b);
  if (sometimes)
    cudaMemset(c, 0, 8 * sizeof(int));
  add<<<1, 8>>>(a);
  add<<<1, 8>>>(b);
  add<<<1, 8>>>(c);
  for (int turn = 0; turn < turns; ++turn) {
    if (turn > 0)
      add<<<1, 8>>>(d);
    set<<<1, 8>>>(d);
  }
}

int *global;
void fillGlobal();
void throughGlobal() {
  int *mine = global = ints(8);
  fillGlobal();
  add<<<1, 8>>>(mine);
}

void byData(const int *data) {
  int *bins;
  cudaMalloc(&bins, 64);
  tally<<<1, 8>>>(bins, data);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 updates {{.*}} that nothing has written
  // CHECK: :[[@LINE-2]]:3: note: unsafe fix: clear it after the allocation
}

void inPart(int n, int *host) {
  int *p;
  cudaMalloc(&p, 2 * n * sizeof(int));
  cudaMemset(p, 0, n * sizeof(int));
  cudaMemcpy(host, p, n * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(host, p, 2 * n * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: with n = 1000, 'cudaMemcpy' reads device memory that nothing has written at byte 4000
  // CHECK: :[[@LINE-4]]:3: note: this writes only a part
}

__global__ void slots(int *out, int n) {
  __shared__ int few[32], all[64], counts[8];
  int sum = 0;
  for (int i = 0; i < n % 8; ++i)
    sum += i;
  all[threadIdx.x] = sum;
  if (threadIdx.x % 32 == 0)
    few[threadIdx.x / 32] = sum;
  __syncthreads();
  out[0] = all[63 - threadIdx.x] + few[threadIdx.x % 32];
  // CHECK: :[[@LINE-1]]:36: warning: thread 2 of block 0 reads 'few[threadIdx.x % 32]', which is shared memory that nothing has written at byte 8
  if (out[1] > 0)
    atomicAdd(&counts[out[2]], 1);
  // CHECK: :[[@LINE-1]]:15: warning: thread 0 of block 0 updates
}
void shared(int *out) { slots<<<1, 64>>>(out, 1000000); }

__global__ void halves(half2 *out) {
  __shared__ half2 tile[32];
  tile[threadIdx.x] = out[threadIdx.x];
}
void assignmentIsNoRead(half2 *out) { halves<<<1, 32>>>(out); }

void captured(cudaStream_t stream) {
  int *p = ints(8);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 8, 0, stream>>>(p);
}

// The read races with the neighbour's write, but the cell is not one that nothing writes.
__global__ void swapped(int *out) {
  __shared__ int cells[2];
  cells[threadIdx.x] = 1;
  out[threadIdx.x] = cells[1 - threadIdx.x];
  cells[1 - threadIdx.x] = 2;
}
void runSwapped(int *out) { swapped<<<1, 2>>>(out); }
