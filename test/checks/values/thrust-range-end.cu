// RUN: not %thrust-tidy --checks=-*,thrust-range-end %s -- -std=c++17 | %check-messages
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

using Vector = thrust::device_vector<int>;
constexpr int Rows = 3, Columns = 4;

void matrix(Vector &to) {
  int cells[Rows][Columns] = {};
  thrust::copy(&cells[0][0], &cells[Rows - 1][Columns - 1], to.begin());
  // CHECK: :[[@LINE-1]]:30: warning: range ends at the last element of 'cells', so 'thrust::copy' leaves that element out
  // CHECK: :[[@LINE-3]]:7: note: 'cells' is declared here
  // CHECK: :[[@LINE-3]]:30: note: end the range one past the last element; no fix is offered because another range is not known to have one more element
  thrust::copy(&cells[0][0], &cells[0][0] + Rows * Columns, to.begin());
}

void array() {
  int values[8] = {};
  Vector some(values, values + 7);
  Vector most(&values[0], &values[7]);
  // CHECK: :[[@LINE-1]]:27: warning: range ends at the last element of 'values', so 'thrust::device_vector' leaves that element out
  // CHECK: :[[@LINE-4]]:7: note: 'values' is declared here
  // CHECK: :[[@LINE-3]]:27: note: unsafe fix: end the range one past the last element
}

void container(std::vector<int> &host, Vector &to) {
  thrust::copy(&host.front(), &host.back(), to.begin());
  // CHECK: :[[@LINE-1]]:31: warning: range ends at the last element of 'host', so 'thrust::copy' leaves that element out
  // CHECK: :[[@LINE-3]]:34: note: 'host' is declared here
  // CHECK: :[[@LINE-3]]:31: note: end the range one past the last element; no fix is offered because another range is not known to have one more element
}

int bySize(Vector &v) { return thrust::reduce(v.begin(), v.begin() + v.size() - 1); }
// CHECK: :[[@LINE-1]]:58: warning: range ends at the last element of 'v', so 'thrust::reduce' leaves that element out
// CHECK: :[[@LINE-2]]:20: note: 'v' is declared here
// CHECK: :[[@LINE-3]]:58: note: unsafe fix: end the range one past the last element
int allButLast(Vector &v) { return thrust::reduce(v.begin(), v.end() - 1); }

void allocation(int n) {
  int *raw;
  cudaMalloc(&raw, n * sizeof(int));
  thrust::device_ptr<int> first(raw), last = first + (n - 1);
  thrust::sort(first, last);
  // CHECK: :[[@LINE-1]]:23: warning: range ends at the last element of 'raw', so 'thrust::sort' leaves that element out
  // CHECK: :[[@LINE-5]]:8: note: 'raw' is declared here
  // CHECK: :[[@LINE-3]]:23: note: unsafe fix: end the range one past the last element
}

void neighbours(int n) {
  Vector v(n), steps(n);
  thrust::transform(v.begin(), v.begin() + n - 1, v.begin() + 1, steps.begin(), thrust::minus<int>());
}

int lastTreatedApart(int n) {
  Vector v(n);
  return thrust::reduce(v.begin(), v.begin() + n - 1) + 2 * v[n - 1];
}

int offsets(int rows) {
  Vector starts(rows + 1);
  return thrust::reduce(&starts[0], &starts[rows]);
}

void shorterTarget(int n) {
  Vector from(n), to(n - 1);
  thrust::copy(from.begin(), from.begin() + n - 1, to.begin());
}

int unknownExtent(int *p, int n) { return thrust::reduce(p, p + n - 1); }
