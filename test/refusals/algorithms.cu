// An algorithm moves to the other side only if its call can say so, and all that it runs can go with it.
// RUN: %refuses
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

static int *allocate() {
  int *cells;
  cudaMalloc(&cells, 8 * sizeof(int));
  return cells;
}

void fancyDestination() {
  int *cells = allocate(), host[8];
  thrust::copy(cells, cells + 8, thrust::make_reverse_iterator(host + 8));
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because a fancy iterator cannot be transferred as it is

void fancySource() {
  int *cells = allocate(), host[8];
  thrust::copy_n(thrust::make_reverse_iterator(cells + 8), 8, host);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because a transfer takes no policy, and a cast does not fit here

template <class First, class Second, class Third> void order(First first, Second second, Third third) {
  thrust::sort(first, second, third);
}
void twoOverloads() {
  int *cells = allocate();
  order<int *>(cells, cells + 8, thrust::less<int>());
  order(thrust::device, cells, cells + 8);
}
// CHECK: :[[@LINE-3]]:16: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because another instantiation calls another overload

void spelledOut() {
  int *cells = allocate();
  thrust::sort<int *>(cells, cells + 8);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the call spells out its template arguments

#define SORT_DOWN(cells) thrust::sort(thrust::make_reverse_iterator(cells + 8), thrust::make_reverse_iterator(cells))
void inMacro() {
  int *cells = allocate();
  SORT_DOWN(cells);
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the code is in a macro

__host__ __device__ void onBothSides(int *cells) { thrust::sort(cells, cells + 8); }
void callOnHost() { onBothSides(allocate()); }
// CHECK: :[[@LINE-1]]:33: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the call is also compiled for the GPU

static int read(const int *cell) { return *cell; }
int readElsewhere() {
  int *cells = allocate();
  return read(thrust::max_element(cells, cells + 8));
}
// CHECK: :[[@LINE-2]]:15: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the host dereferences the pointer that it returns

template <class T> T largest(T *cells) {
  const T *found = thrust::max_element(cells, cells + 8);
  return *found;
}
int inTemplate() { return largest(allocate()); }
// CHECK: :[[@LINE-1]]:35: warning: {{.*}} [thrust-raw-device-pointer]
// CHECK: no fix is offered because the type of the element has no name here

void rawAndHost() {
  int *cells = allocate(), host[8];
  thrust::transform(thrust::device, host, host + 8, cells, thrust::negate<int>());
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-system-mismatch]
// CHECK: no fix is offered because the types of the iterators do not say where they point

void mixed(thrust::host_vector<int> &host, thrust::device_vector<int> &cells) {
  thrust::transform(thrust::device, host.begin(), host.end(), cells.begin(), thrust::negate<int>());
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-system-mismatch]
// CHECK: no fix is offered because only 'thrust::copy' can mix host and device ranges

struct OnlyDevice {
  __device__ int operator()(int x) const { return -x; }
};
void deviceFunctor(std::vector<int> &host) {
  thrust::transform(thrust::device, host.begin(), host.end(), host.begin(), OnlyDevice());
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-system-mismatch]
// CHECK: no fix is offered because its functor cannot run on the host

struct LookUp {
  const int *table;
  __host__ __device__ int operator()(int x) const { return table[x]; }
};
void deviceTable(std::vector<int> &host) {
  thrust::transform(thrust::device, host.begin(), host.end(), host.begin(), LookUp{allocate()});
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-system-mismatch]
// CHECK: no fix is offered because its functor may point to device memory
