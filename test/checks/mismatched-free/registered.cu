// A bare 'free' would leave the pages registered.
// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cstdlib>

void stillRegistered() {
  void *batch = malloc(4096);
  cudaHostRegister(batch, 4096, cudaHostRegisterDefault);
  cudaFreeHost(batch);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-mismatched-free]
  // CHECK: :[[@LINE-2]]:3: note: {{.*}} no fix is offered because the memory may need 'cudaHostUnregister' first
}

void unregistered() {
  void *batch = malloc(4096);
  cudaHostRegister(batch, 4096, cudaHostRegisterDefault);
  cudaHostUnregister(batch);
  cudaFreeHost(batch);
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-mismatched-free]
  // CHECK: :[[@LINE-2]]:3: note: fix: release it with 'free'
}
