// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <thrust/extrema.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

static int *allocate() {
  int *d;
  cudaMalloc(&d, 8 * sizeof(int));
  return d;
}

void order(int *p) { thrust::sort(p, p + 8); }
// CHECK: :[[@LINE+5]]:9: warning: 'allocate()' is passed to 'order', where 'p' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
// CHECK: :[[@LINE+4]]:9: note: wrap the device pointers in 'thrust::device_pointer_cast'; no fix is offered because host memory reaches this call too
void bothSides() {
  int host[8];
  order(host);
  order(allocate());
}

void hostLambda() {
  int *d = allocate();
  thrust::sort(d, d + 8, [](int a, int b) { return a > b; });
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'thrust::sort' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-2]]:3: note: wrap the device pointers in 'thrust::device_pointer_cast'; no fix is offered because its functor cannot run on the GPU
}

void unknownOutput(int *out) {
  int *d = allocate();
  thrust::transform(d, d + 8, out, thrust::negate<int>());
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'thrust::transform' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-2]]:3: note: wrap the device pointers in 'thrust::device_pointer_cast'; no fix is offered because it is not known where every range is
}

struct Shift {
  const int *by;
  __host__ __device__ int operator()(int x) const { return x + *by; }
};
void functorPointsToHost() {
  int *d = allocate(), by = 1;
  thrust::transform(d, d + 8, d, Shift{&by});
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but 'thrust::transform' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-2]]:3: note: wrap the device pointers in 'thrust::device_pointer_cast'; no fix is offered because its functor may point to host memory
}

void keepsReference() {
  int *d = allocate();
  int &largest = *thrust::max_element(d, d + 8);
  // CHECK: :[[@LINE-1]]:19: warning: 'd' points to device memory, but 'thrust::max_element' will run on the host [thrust-raw-device-pointer]
  // CHECK: :[[@LINE-2]]:19: note: wrap the device pointers in 'thrust::device_pointer_cast'; no fix is offered because the host needs a reference to the element that it returns
  largest = 0;
}

void exported(int *p) { thrust::stable_sort(p, p + 8); }
// CHECK: :[[@LINE+2]]:42: warning: 'allocate()' is passed to 'exported', where 'p' points to device memory, but 'thrust::stable_sort' will run on the host [thrust-raw-device-pointer]
// CHECK: :[[@LINE+1]]:42: note: unsafe fix: wrap the device pointers in 'thrust::device_pointer_cast'
void otherFilesMayCallItToo() { exported(allocate()); }
