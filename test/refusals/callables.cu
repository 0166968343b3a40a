// A functor is marked for the device only if nvcc then accepts it.
// RUN: %refuses
#include <thrust/device_vector.h>
#include <thrust/transform.h>

using Ints = thrust::device_vector<int>;

void generic(Ints &cells) {
  thrust::transform(cells.begin(), cells.end(), cells.begin(), [](auto x) { return -x; });
}
// CHECK: :[[@LINE-2]]:64: warning: {{.*}} [cuda-host-callable]
// CHECK: no fix is offered because nvcc does not allow this lambda on the device

void onlyLambda(Ints &cells) {
  thrust::transform(cells.begin(), cells.end(), cells.begin(), [](int x) { return -x; });
}
// CHECK: :[[@LINE-2]]:64: warning: {{.*}} [cuda-host-callable]
// CHECK: no fix is offered because nvcc would need '--extended-lambda', which no other lambda here does

struct Counted {
  Counted() = default;
  Counted(const Counted &other);
  int operator()(int x) const { return -x; }
};
void counted(Ints &cells) { thrust::transform(cells.begin(), cells.end(), cells.begin(), Counted()); }
// CHECK: :[[@LINE-1]]:90: warning: {{.*}} [cuda-host-callable]
// CHECK: no fix is offered because the functor cannot be copied to the device

struct Elsewhere {
  int operator()(int x) const;
};
void elsewhere(Ints &cells) { thrust::transform(cells.begin(), cells.end(), cells.begin(), Elsewhere()); }
// CHECK: :[[@LINE-1]]:92: warning: {{.*}} [cuda-host-callable]
// CHECK: no fix is offered because its body is not in sight
