// REQUIRES: nccl
// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 | %check-messages
#include "Inputs/buffers.h"
#include <nccl.h>

float seen;

void buffers(ncclComm_t given, ncclUniqueId id, int rank, cudaStream_t stream) {
  float host[8] = {}, *device = filled(8), *fresh;
  ncclAllReduce(device, device, 8, ncclFloat, ncclSum, given, stream);
  ncclAllReduce(host, device, 8, ncclFloat, ncclSum, given, stream);
  // CHECK: :[[@LINE-1]]:17: warning: 'host' points to host memory, but 'ncclAllReduce' dereferences it on the GPU [cuda-host-data-in-kernel]
  ncclSend(device, 8, ncclDouble, 1, given, stream);
  // CHECK: :[[@LINE-1]]:12: warning: 'ncclSend' reads 64 bytes of a buffer of 32 [cuda-out-of-bounds]
  ncclAllGather(device, filled(8), 8, ncclFloat, given, stream);
  ncclComm_t four;
  ncclCommInitRank(&four, 4, id, rank);
  ncclAllGather(device, filled(32), 8, ncclFloat, four, stream);
  ncclAllGather(device, filled(8), 8, ncclFloat, four, stream);
  // CHECK: :[[@LINE-1]]:25: warning: 'ncclAllGather' writes 128 bytes of a buffer of 32 [cuda-out-of-bounds]
  // Only the root sends, or receives.
  cudaMalloc(&fresh, 32);
  ncclBroadcast(fresh, fresh, 8, ncclFloat, 0, given, stream);
  ncclReduce(device, filled(1), 8, ncclFloat, ncclSum, 0, given, stream);
}

void order(ncclComm_t ranks) {
  float *values = managed(8);
  cudaStream_t compute = sideStream(), talk = sideStream();
  cudaMemsetAsync(values, 0, 32, compute);
  ncclAllReduce(values, values, 8, ncclFloat, ncclSum, ranks, talk);
  // CHECK: :[[@LINE-1]]:3: warning: 'ncclAllReduce' on 'talk' reads memory that 'cudaMemsetAsync' on 'compute' may write at the same time [cuda-stream-race]
  ncclGroupStart();
  ncclRecv(values, 8, ncclFloat, 1, ranks, talk);
  ncclGroupEnd();
  seen = values[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'values[0]' while 'ncclRecv' on 'talk' may still write it [cuda-missing-sync]
}
