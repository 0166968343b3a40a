// RUN: not %thrust-tidy --checks=-*,thrust-narrow-init %s -- -std=c++17 | %check-messages
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>

using Floats = thrust::device_vector<float>;
using Ints = thrust::device_vector<int>;
struct IsPositive { __host__ __device__ int operator()(float x) const { return x > 0; } };
struct Root { __host__ __device__ double operator()(int x) const { return sqrt(double(x)); } };

float sum(Floats &v) { return thrust::reduce(v.begin(), v.end(), 0); }
// CHECK: :[[@LINE-1]]:66: warning: initial value '0' makes 'thrust::reduce' accumulate 'float' values as 'int'
// CHECK: :[[@LINE-2]]:46: note: the 'float' values come from here
// CHECK: :[[@LINE-3]]:66: note: fix: give the initial value the type 'float'
float rightSum(Floats &v) { return thrust::reduce(v.begin(), v.end(), 0.0f); }
double widerSum(Floats &v) { return thrust::reduce(v.begin(), v.end(), 0.0); }

float largest(Floats &v) {
  return thrust::reduce(thrust::device, v.begin(), v.end(), -1, thrust::maximum<float>());
  // CHECK: :[[@LINE-1]]:61: warning: initial value '-1' makes 'thrust::reduce' accumulate 'float' values as 'int'
  // CHECK: :[[@LINE-2]]:41: note: the 'float' values come from here
  // CHECK: :[[@LINE-3]]:61: note: unsafe fix: give the initial value the type 'float'
}

void wholeNumbers(const long long *p, int n) {
  long long total = thrust::reduce(p, p + n, 0);
  // CHECK: :[[@LINE-1]]:46: warning: initial value '0' makes 'thrust::reduce' accumulate 'long long' values as 'int'
  // CHECK: :[[@LINE-2]]:36: note: the 'long long' values come from here
  // CHECK: :[[@LINE-3]]:46: note: fix: give the initial value the type 'long long'
  int small = thrust::reduce(p, p + n, 0);
}

void transformed(Floats &v, Ints &w) {
  double roots = thrust::transform_reduce(w.begin(), w.end(), Root(), 0, thrust::plus<>());
  // CHECK: :[[@LINE-1]]:71: warning: initial value '0' makes 'thrust::transform_reduce' accumulate 'double' values as 'int'
  // CHECK: :[[@LINE-2]]:63: note: the 'double' values come from here
  // CHECK: :[[@LINE-3]]:71: note: fix: give the initial value the type 'double'
  int count = thrust::transform_reduce(v.begin(), v.end(), IsPositive(), 0, thrust::plus<>());
}

float dot(Ints &a, Floats &b) { return thrust::inner_product(a.begin(), a.end(), b.begin(), 0); }
// CHECK: :[[@LINE-1]]:93: warning: initial value '0' makes 'thrust::inner_product' accumulate 'float' values as 'int'
// CHECK: :[[@LINE-2]]:82: note: the 'float' values come from here
// CHECK: :[[@LINE-3]]:93: note: fix: give the initial value the type 'float'

void scans(Floats &v, Ints &keys) {
  thrust::exclusive_scan(v.begin(), v.end(), v.begin(), 0);
  // CHECK: :[[@LINE-1]]:57: warning: initial value '0' makes 'thrust::exclusive_scan' accumulate 'float' values as 'int'
  // CHECK: :[[@LINE-2]]:26: note: the 'float' values come from here
  // CHECK: :[[@LINE-3]]:57: note: fix: give the initial value the type 'float'
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), v.begin(), v.begin(), 0);
  // CHECK: :[[@LINE-1]]:81: warning: initial value '0' makes 'thrust::exclusive_scan_by_key' accumulate 'float' values as 'int'
  // CHECK: :[[@LINE-2]]:59: note: the 'float' values come from here
  // CHECK: :[[@LINE-3]]:81: note: fix: give the initial value the type 'float'
  thrust::exclusive_scan_by_key(v.begin(), v.end(), keys.begin(), keys.begin(), 0);
}

template <class T> T total(thrust::device_vector<T> &v) {
  return thrust::reduce(v.begin(), v.end(), 0);
  // CHECK: :[[@LINE-1]]:45: warning: initial value '0' makes 'thrust::reduce' accumulate 'float' values as 'int'
  // CHECK: :[[@LINE-2]]:25: note: the 'float' values come from here
  // CHECK: :[[@LINE-3]]:45: note: unsafe fix: give the initial value the type 'T'
}
void instantiations(Floats &f, thrust::device_vector<double> &d, Ints &i) { total(f), total(d), total(i); }
