// A call of the runtime changes only if the new one is right for all that reaches it.
// RUN: %refuses
#include <cstdio>
#include <cstdlib>
#include <vector>

void eitherMemory(bool pinned) {
  int *cells;
  if (pinned)
    cudaMallocHost(&cells, 8 * sizeof(int));
  else
    cudaMalloc(&cells, 8 * sizeof(int));
  free(cells);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because other memory may be released here too

void untyped() {
  void *cells = new int[8];
  cudaFree(cells);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because 'delete[]' does not take these arguments

cudaError_t statusReturned() {
  int *cells = new int[8];
  return cudaFree(cells);
}
// CHECK: :[[@LINE-2]]:10: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because the status that the call returns is used

void statusTested() {
  int *cells = new int[8];
  if (cudaFree(cells)) abort();
}
// CHECK: :[[@LINE-2]]:7: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because the status that the call returns is used

void addressOfUnknown(int *cells) {
  int host[2] = {};
  cudaMemcpy(&cells, host, 2 * sizeof(int), cudaMemcpyHostToDevice);
}
// CHECK: :[[@LINE-2]]:14: warning: {{.*}} [cuda-memcpy-direction]
// CHECK: no fix is offered because the pointer is not known to point to the right side either

template <class Vector, class Scale> void mirror(Vector &host, Scale) {
  auto *cells = host.data();
  cudaMalloc(&cells, host.size());
}
void twoSpellings(std::vector<float> &host) {
  mirror(host, 1);
  mirror(host, 1.0f);
}
// CHECK: :[[@LINE-6]]:22: warning: {{.*}} [cuda-byte-count]
// CHECK: no fix is offered because other uses of this code need another edit

__global__ void bump(int *cells, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) cells[i] += 1;
}
void fractionalDivisor(int *cells) { bump<<<1000 / 256.0, 256>>>(cells, 1000); }
// CHECK: :[[@LINE-1]]:50: warning: {{.*}} [cuda-truncated-grid]
// CHECK: no fix is offered because the divisor is not a plain whole number

#define RELEASE_BOTH(release, first, second) release(first), release(second)
void repeated() {
  int *cells, *host = static_cast<int *>(malloc(8 * sizeof(int)));
  cudaMalloc(&cells, 8 * sizeof(int));
  RELEASE_BOTH(free, cells, host);
}
// CHECK: :[[@LINE-2]]:16: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because a macro uses the argument more than once

#define NAMED(release, pointer) puts(#release), release(pointer)
void stringifiedRelease() {
  int *cells;
  cudaMalloc(&cells, 8 * sizeof(int));
  NAMED(free, cells);
}
// CHECK: :[[@LINE-2]]:9: warning: {{.*}} [cuda-mismatched-free]
// CHECK: no fix is offered because a macro turns the code into a string
