// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
// The count of the streams, and whether a wait is reached, may come from the program's input.
#include "Inputs/setup.h"
#include <cstdlib>
#include <vector>

bool isBusy();
__global__ void store(float *out) { *out = 1; }

float gathers(int count, bool) {
  Setup s;
  std::vector<cudaStream_t> streams(count + 1);
  for (int i = 0; i <= count; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 0; i < count; ++i)
    store<<<1, 1, 0, streams[i]>>>(s.device + i);
  cudaMemcpyAsync(s.pinned, s.device, count * sizeof(float), cudaMemcpyDeviceToHost, streams[count]);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyAsync' on 'streams[count]' reads memory that 'store' on 'streams[i]' may write at the same time [cuda-stream-race]
  cudaDeviceSynchronize();
  return s.pinned[0];
}

float skipsFirstStream(int count) {
  Setup s;
  auto *streams = new cudaStream_t[count];
  for (int i = 0; i < count; ++i) {
    cudaStreamCreate(&streams[i]);
    store<<<1, 1, 0, streams[i]>>>(s.managed + i);
  }
  for (int i = 1; i < count; ++i)
    cudaStreamSynchronize(streams[i]);
  return s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'store' on 'streams[i]' may still write it [cuda-missing-sync]
}

float waitsForEach(int count) {
  Setup s;
  auto *streams = new cudaStream_t[count + 1];
  for (int i = 0; i <= count; ++i)
    cudaStreamCreate(&streams[i]);
  for (int i = 1; i <= count; ++i)
    store<<<1, 1, 0, streams[i]>>>(s.managed + i);
  for (int i = 0; i <= count; ++i)
    cudaStreamSynchronize(streams[i]);
  return s.managed[count];
}

float waitsOnlyWhenTimed(bool isTimed) {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (isTimed)
    cudaDeviceSynchronize();
  return s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
  // CHECK: :[[@LINE-3]]:5: note: only some inputs reach this wait
}

float waitsUnlessTold() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (!std::getenv("FAST"))
    cudaDeviceSynchronize();
  return s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]'
}

float waitsEitherWay(int mode) {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  if (mode == 0)
    cudaDeviceSynchronize();
  if (mode != 0)
    cudaStreamSynchronize(s.a);
  return s.managed[0];
}

float readsOnlyIfAsked(bool waits, bool reads) {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (waits)
    cudaDeviceSynchronize();
  return reads ? s.managed[0] : 0;
}

float nothingToWaitFor(int blocks) {
  Setup s;
  produce<<<blocks, 256>>>(s.managed);
  if (blocks > 0)
    cudaDeviceSynchronize();
  return s.managed[0];
}

float waitsByState() {
  const bool waits = isBusy();
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (waits)
    cudaDeviceSynchronize();
  return s.managed[0];
}

float givesUpPolling() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  for (int tries = 0; tries < 3 && cudaStreamQuery(s.a) != cudaSuccess; ++tries) {}
  return s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]'
}
