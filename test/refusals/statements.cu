// A repair that adds statements needs a place for them.
// RUN: %refuses
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <vector>

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

int returned(thrust::device_vector<int> &keys, std::vector<int> &seen) {
  return thrust::count_if(keys.begin(), keys.end(), [&] __device__(int key) -> bool { return seen[key] = 1; });
}
// CHECK: :[[@LINE-2]]:94: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because there is no place for a statement after the code

void labelled(std::vector<int> &steps, int *out, int mode) {
  switch (mode) {
  case 0:
    break;
  default:
    auto read = [&] __device__(int i) { out[i] = steps[i]; };
    each<<<1, 2>>>(read);
  }
}
// CHECK: :[[@LINE-4]]:50: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a jump could cross a new declaration

#define LOOP(...) do { __VA_ARGS__; } while (again())
bool again();
void repeated(std::vector<int> &steps, int *out) {
  LOOP(each<<<1, 2>>>([&] __device__(int i) { out[i] = steps[i]; }));
}
// CHECK: :[[@LINE-2]]:56: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the statement is the argument of a macro

void conditional(std::vector<int> &steps, int *out, int rounds) {
  for (int round = 0; round < rounds; ++round)
#ifndef DRY_RUN
    each<<<1, 2>>>([&] __device__(int i) { out[i] = steps[i]; });
#else
    ;
#endif
}
// CHECK: :[[@LINE-5]]:53: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a directive comes right before the statement
