// REQUIRES: cublas
// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
#include "Inputs/setup.h"
#include <cublas_v2.h>

float seen;
const float two = 2;
cublasHandle_t handle;

void queues() {
  Setup s;
  cublasSscal(handle, N, &two, s.managed, 1);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'cublasSscal' may still write it [cuda-missing-sync]
  cublasSscal(handle, N, &two, s.managed, 1);
  cudaDeviceSynchronize();
  seen = s.managed[0];
}

void inputIsOnlyRead() {
  Setup s;
  cublasSaxpy(handle, N, &two, s.pinned, 1, s.device, 1);
  seen = s.pinned[0];
  s.pinned[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: the host writes 's.pinned[0]' while 'cublasSaxpy' may still read it [cuda-missing-sync]
}

void resultWaits() {
  Setup s;
  cublasSscal(handle, N, &two, s.managed, 1);
  cublasSnrm2(handle, N, s.managed, 1, &seen);
  seen = s.managed[0];
}

void sameStream() {
  Setup s;
  cublasSetStream(handle, s.a);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cublasSscal(handle, N, &two, s.managed, 1);
  cudaStreamSynchronize(s.a);
  seen = s.managed[0];
}

void plainDownload() {
  Setup s;
  cublasSscal(handle, N, &two, s.device, 1);
  cublasGetVector(N, 4, s.device, 1, s.pinned, 1);
  seen = s.pinned[0];
}

void asyncDownload() {
  Setup s;
  cublasGetVectorAsync(N, 4, s.device, 1, s.pinned, 1, s.a);
  seen = s.pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[0]' while 'cublasGetVectorAsync' on 's.a' may still write it [cuda-missing-sync]
}
