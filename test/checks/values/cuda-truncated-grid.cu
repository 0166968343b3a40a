// RUN: not %thrust-tidy --checks=-*,cuda-truncated-grid %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <cmath>
#include <vector>

__global__ void guarded(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}
__global__ void unguarded(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void striding(int *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = i;
}

#define POINTS 5
void zeroBlocks(int *out) {
  dim3 threads(32);
  dim3 blocks(POINTS / threads.x);
  // CHECK: :[[@LINE-1]]:22: warning: grid size 'POINTS / threads.x' is 5 / 32, which is 0 blocks, so the launch fails
  // CHECK: :[[@LINE+2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:22: note: fix: round the division up
  guarded<<<blocks, threads>>>(out, POINTS);
}

void skipsTheTail(int *out) {
  int n = 1000;
  unguarded<<<n / 256, 256>>>(out);
  // CHECK: :[[@LINE-1]]:17: warning: grid size 'n / 256' rounds 1000 / 256 down, so the last 232 of 1000 get no thread
  // CHECK: :[[@LINE-2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:17: note: round the division up; no fix is offered because more blocks may reach past the end of the data
  guarded<<<(n >> 8), 256>>>(out, n);
  // CHECK: :[[@LINE-1]]:16: warning: grid size 'n >> 8' rounds 1000 / 256 down, so the last 232 of 1000 get no thread
  // CHECK: :[[@LINE-2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:16: note: fix: round the division up
}

void roundedUp(int *out) {
  const int n = 1000, threads = 256;
  guarded<<<(n + threads - 1) / threads, threads>>>(out, n);
  guarded<<<(threads - 1 + n) / threads, threads>>>(out, n);
  guarded<<<(n + 255) >> 8, threads>>>(out, n);
  guarded<<<n / threads + 1, threads>>>(out, n);
  guarded<<<(int)std::ceil(n / 256.0), threads>>>(out, n);
  guarded<<<1024 / threads, threads>>>(out, 1024);
}

void adjustedAfterwards(int *out) {
  int n = 1000, blocks = n / 256;
  if (n % 256) ++blocks;
  guarded<<<blocks, 256>>>(out, n);
}

void tailLaunchedApart(int *out) {
  const int n = 1000;
  unguarded<<<n / 256, 256>>>(out);
  unguarded<<<1, n % 256>>>(out + 768);
}

void gridStride(int *out) {
  striding<<<1000 / 256, 256>>>(out, 1000);
  striding<<<100 / 256, 256>>>(out, 100);
  // CHECK: :[[@LINE-1]]:18: warning: grid size '100 / 256' is 100 / 256, which is 0 blocks, so the launch fails
  // CHECK: :[[@LINE-2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:18: note: round the division up; no fix is offered because more blocks may reach past the end of the data
}

void unknownCount(int *out, int n) {
  guarded<<<n / 256, 256>>>(out, n);
  // CHECK: :[[@LINE-1]]:15: warning: grid size 'n / 256' is rounded down, though the kernel expects a tail
  guarded<<<(int)ceil(n / 256), 256>>>(out, n);
  // CHECK: :[[@LINE-1]]:25: warning: grid size 'n / 256' is rounded down before 'ceil' sees it, so the last elements get no thread
  // CHECK: :[[@LINE-2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:25: note: fix: round the division up
}

static void launch(int *out, int n) {
  dim3 grid;
  grid.x = n / 128;
  // CHECK: :[[@LINE-1]]:14: warning: grid size 'n / 128' rounds 500 / 128 down, so the last 116 of 500 get no thread
  // CHECK: :[[@LINE+3]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE+10]]:3: note: 'launch' is called here
  // CHECK: :[[@LINE-4]]:14: note: fix: round the division up
  guarded<<<grid, 128>>>(out, n);
}
static void launchIfLarge(int *out, int n) {
  if (n < 128) return;
  guarded<<<n / 128, 128>>>(out, n);
}
void callers(int *out) {
  launch(out, 512);
  launch(out, 500);
  launchIfLarge(out, 100);
  launchIfLarge(out, 512);
}

class Job {
public:
  explicit Job(int n) : items(n) {}
  void run(int *out) { guarded<<<blocks(), 64>>>(out, items.size()); }

private:
  int blocks() const { return std::max<int>(1, items.size() / 64); }
  // CHECK: :[[@LINE-1]]:61: warning: grid size 'items.size() / 64' rounds 100 / 64 down, so the last 36 of 100 get no thread
  // CHECK: :[[@LINE-5]]:24: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:61: note: unsafe fix: round the division up
  std::vector<int> items;
};
void throughMembers(int *out) { Job(100).run(out); }

void launchedByFunction(void **arguments) {
  cudaLaunchKernel((void *)unguarded, dim3(2, 90 / 16), dim3(16, 16), arguments, 0, 0);
  // CHECK: :[[@LINE-1]]:50: warning: grid size '90 / 16' rounds 90 / 16 down, so the last 10 of 90 get no thread
  // CHECK: :[[@LINE-2]]:3: note: the kernel is launched here
  // CHECK: :[[@LINE-3]]:50: note: round the division up; no fix is offered because more blocks may reach past the end of the data
}
