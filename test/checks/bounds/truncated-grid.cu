// RUN: not %thrust-tidy --checks=-*,cuda-truncated-grid %s -- -std=c++17 | %check-messages
__global__ void guarded(float *p, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    p[i] = 0;
}
__global__ void pairs(float *p, int n) {
  if (int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x); i < n)
    p[i] = p[i + 1] = 0;
}
__global__ void trusting(float *p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void anyCount(float *p, int n) {
  trusting<<<n / 256, 256>>>(p);
  guarded<<<n / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:15: warning: grid size 'n / 256' is rounded down, though the kernel expects a tail: with a count of 1000, the last 232 get no thread
}
void multiples(float *p, int n) {
  guarded<<<n * 512 / 256, 256>>>(p, n * 512);
  if (n % 256 == 0)
    guarded<<<n / 256, 256>>>(p, n);
}
static void helper(float *p, int n) { guarded<<<n / 256, 256>>>(p, n); }
void onlyMultiples(float *p) { helper(p, 1024); }

__global__ void shifted(float *p, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    p[i + 1] = 0;
}
void neighbour(float *p) { shifted<<<1000 / 256, 256>>>(p, 1000); }
// CHECK: :[[@LINE-1]]:43: warning: grid size '1000 / 256' rounds
// CHECK: no fix is offered because more blocks may reach past the end of the data

void otherBlock(float *p, int n) {
  pairs<<<(n + 127) / 128, 64>>>(p, n);
  guarded<<<(n + 63) / 64, 128>>>(p, n);
  guarded<<<(n - 1) / 128 + 1, 64>>>(p, n);
  // CHECK: :[[@LINE-1]]:21: warning: grid size '(n - 1) / 128' is for blocks of 128 threads, but they have 64
}
