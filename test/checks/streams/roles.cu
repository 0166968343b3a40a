// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race --config-file=%S/Inputs/roles.yaml %s -- -std=c++17 | %check-messages
#include "Inputs/setup.h"

void blur(float *in, float *out, cudaStream_t stream);
void start(float *out);
void compute(float *out);
void finish(cudaStream_t stream);
void finishAll();
bool isBusy(cudaStream_t stream);
void open(cudaStream_t *stream, unsigned flags);
void mark(cudaEvent_t event, cudaStream_t stream);
void follow(cudaStream_t stream, cudaEvent_t event);
float seen;

void readsAndWrites() {
  Setup s;
  blur(s.device, s.other, s.a);
  blur(s.device, s.third, s.b);
  blur(s.other, s.managed, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'blur' on 's.b' reads memory that 'blur' on 's.a' may write at the same time [cuda-stream-race]
}

void waitsForStream() {
  Setup s;
  blur(s.device, s.managed, s.a);
  finish(s.b);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'blur' on 's.a' may still write it [cuda-missing-sync]
  blur(s.device, s.managed, s.a);
  finish(s.a);
  seen = s.managed[0];
}

void queues() {
  Setup s;
  start(s.managed);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'start' may still write it [cuda-missing-sync]
  start(s.managed);
  finishAll();
  seen = s.managed[0];
  compute(s.managed);
  seen = s.managed[0];
}

void events() {
  Setup s;
  cudaStream_t own;
  open(&own, cudaStreamNonBlocking);
  blur(s.device, s.other, own);
  mark(s.done, own);
  follow(s.a, s.done);
  blur(s.other, s.third, s.a);
  blur(s.other, s.managed, s.b);
  // CHECK: :[[@LINE-1]]:3: warning: 'blur' on 's.b' reads memory that 'blur' on 'own' may write at the same time [cuda-stream-race]
}

void polls() {
  Setup s;
  blur(s.device, s.managed, s.a);
  while (isBusy(s.a)) {}
  seen = s.managed[0];
}
