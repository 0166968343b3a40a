// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 | %check-messages
#include <cuda.h>

int seen;

void fills() {
  CUdeviceptr words;
  cuMemAlloc(&words, 64);
  cuMemsetD32(words, 0, 16);
  cuMemsetD2D8(words, 16, 0, 16, 4);
  cuMemsetD32(words, 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD32' writes 256 bytes of a buffer of 64 [cuda-out-of-bounds]
}

void eitherSide(CUdeviceptr given) {
  int host[4] = {};
  cuMemcpy(given, (CUdeviceptr)host, sizeof host);
  CUdeviceptr small;
  cuMemAlloc(&small, 8);
  cuMemcpy(small, given, 16);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy' writes 16 bytes of a buffer of 8 [cuda-out-of-bounds]
}

void streams(bool waits) {
  CUstream first, second;
  CUevent done;
  CUdeviceptr words;
  int *pinned;
  cuStreamCreate(&first, CU_STREAM_NON_BLOCKING);
  cuStreamCreate(&second, CU_STREAM_NON_BLOCKING);
  cuEventCreate(&done, 0);
  cuMemAlloc(&words, 64);
  cuMemAllocHost((void **)&pinned, 64);
  cuMemsetD32Async(words, 0, 16, first);
  cuEventRecord(done, first);
  cuStreamWaitEvent(second, done, 0);
  cuMemcpyDtoHAsync(pinned, words, 64, second);
  cuEventSynchronize(done);
  seen = pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'pinned[0]' while 'cuMemcpyDtoHAsync' on 'second' may still write it [cuda-missing-sync]
  cuMemsetD32Async(words, 0, 16, first);
  cuMemcpyDtoHAsync(pinned, words, 64, second);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyDtoHAsync' on 'second' reads memory that 'cuMemsetD32Async' on 'first' may write at the same time [cuda-stream-race]
}
