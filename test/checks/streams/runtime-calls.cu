// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
// Calls that take their memory or their stream from a struct, and calls that do not wait.
#include "Inputs/setup.h"
#include <vector>

static cudaMemcpy3DParms download(float *to, float *from, size_t slices) {
  cudaMemcpy3DParms box = {};
  box.srcPtr = make_cudaPitchedPtr(from, 16 * sizeof(float), 16, 8);
  box.dstPtr = make_cudaPitchedPtr(to, 16 * sizeof(float), 16, 8);
  box.extent = make_cudaExtent(16 * sizeof(float), 8, slices);
  box.kind = cudaMemcpyDeviceToHost;
  return box;
}

float copiesBox() {
  Setup s;
  const cudaMemcpy3DParms box = download(s.pinned, s.device, 2);
  cudaMemcpy3DAsync(&box, s.a);
  s.pinned[256] = 0;
  return s.pinned[255];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[255]' while 'cudaMemcpy3DAsync' on 's.a' may still write it [cuda-missing-sync]
}

float boxWaits() {
  Setup s;
  cudaMemcpy3DParms box = download(s.pinned, s.device, 2);
  cudaMemcpy3D(&box);
  const float first = s.pinned[0];
  box = download(s.pageable, s.device, 2);
  cudaMemcpy3DAsync(&box, s.a);
  return first + s.pageable[0];
}

void fillsBox() {
  Setup s;
  cudaMemset3DAsync(make_cudaPitchedPtr(s.device, 64, 16, 8), 0, make_cudaExtent(64, 8, 8), s.a);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'cudaMemset3DAsync' on 's.a' may write at the same time [cuda-stream-race]
}

void launchesByConfiguration() {
  Setup s;
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = 4;
  configuration.blockDim = 256;
  configuration.stream = s.a;
  cudaLaunchKernelEx(&configuration, produce, s.device);
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
  cudaMemsetAsync(s.device, 0, Bytes, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' on 's.b' writes memory that 'consume' on 's.a' may read at the same time [cuda-stream-race]
}

float noneOfTheseWaits(std::vector<int> &log, volatile int *go) {
  Setup s;
  float *pooled;
  cudaMallocAsync(&pooled, Bytes, s.b);
  cudaStreamSynchronize(s.b);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaFree(pooled);
  cudaStreamAttachMemAsync(s.b, s.managed);
  log.push_back(1);
  *go = 1;
  return s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

static void CUDART_CB setFlag(void *flag) { *static_cast<int *>(flag) = 1; }

int readsVariableOfCallback() {
  Setup s;
  int flag = 0;
  cudaLaunchHostFunc(s.a, setFlag, &flag);
  return flag;
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'flag' while 'cudaLaunchHostFunc' on 's.a' may still write it [cuda-missing-sync]
}
