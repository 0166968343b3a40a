// RUN: not %thrust-tidy --checks=-*,cuda-invalid-launch %s -- -std=c++17 | %check-messages
__global__ void any();
__global__ void __launch_bounds__(128) bounded() {}
__global__ void tiled() {
  __shared__ char tile[40000];
  tile[threadIdx.x] = 0;
}

void limits() {
  any<<<dim3(1 << 20, 65535, 65535), dim3(4, 4, 64)>>>();
  any<<<1, dim3(32, 33)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: a block has 1056 threads, but the limit is 1024 [cuda-invalid-launch]
  any<<<1, dim3(1, 1, 65)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: a block has 65 threads along z, but the limit is 64
  any<<<dim3(1, 65536), 1>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: the grid has 65536 blocks along y, but the limit is 65535
  any<<<dim3(4, 0), 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: the grid or the block has length 0 along y
  tiled<<<1, 32, 9152>>>();
  tiled<<<1, 32, 9153>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: a block needs 49153 bytes of shared memory, but the limit is 49152
  bounded<<<1, 128>>>();
  bounded<<<1, 129>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: a block has 129 threads, but the kernel's '__launch_bounds__' allow 128
  // CHECK: :3:35: note: the bound is declared here
}

void atRunTime(int n) {
  any<<<1, n>>>();
  any<<<(n + 255) / 256, 256>>>();
  any<<<256, (n + 255) / 256>>>();
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: with n = {{[0-9]+}}, the grid and the block are swapped
}

static void oneBlock(int threads) { any<<<1, threads>>>(); }
static void clamped(int threads) {
  if (threads > 1024)
    threads = 1024;
  any<<<1, threads>>>();
}
void callers() {
  oneBlock(1024);
  clamped(2048);
  oneBlock(2048);
  // CHECK: :[[@LINE-1]]:3: warning: the launch fails: a block has 2048 threads
}
