// RUN: not %thrust-tidy --checks=-*,thrust-device-reference %s -- -std=c++17 | %check-messages
#include <array>
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

struct Point {
  int x, y;
  void moveTo(int to) { x = to; }
  int sum() { return x + y; }
};
using Points = thrust::device_vector<Point>;

int temporaryCopy(Points &points, int i) {
  static_cast<Point>(points[i]).x *= 5;
  // CHECK: :[[@LINE-1]]:22: warning: write goes to a temporary copy of 'points[i]', not to the element on the device
  // CHECK: :[[@LINE-2]]:22: note: unsafe fix: copy the element into a variable, and store that back after changing it
  ((Point)points[i]).moveTo(1);
  // CHECK: :[[@LINE-1]]:11: warning: write goes to a temporary copy of 'points[i]', not to the element on the device
  // CHECK: :[[@LINE-2]]:11: note: copy the element into a variable, and store that back after changing it; no fix is offered because the statement is more than an assignment
  return static_cast<Point>(points[i]).x + Point(points[i]).sum();
}

void namedCopy(Points &points) {
  Point lost = points[0];
  lost.x = lost.y + 1;
  // CHECK: :[[@LINE-1]]:3: warning: write goes to 'lost', a copy of 'points[0]' that is never stored back
  // CHECK: :[[@LINE-3]]:9: note: the element is copied here
  // CHECK: :[[@LINE-3]]:3: note: copy the element into a variable, and store that back after changing it
  Point stored = points[1];
  stored.x = 1;
  points[1] = stored;
}

void loops(thrust::device_vector<int> &values) {
  for (int value : values) value *= 2;
  // CHECK: :[[@LINE-1]]:28: warning: write goes to 'value', a copy of the loop's element that is never stored back
  // CHECK: :[[@LINE-2]]:12: note: the element is copied here
  // CHECK: :[[@LINE-3]]:28: note: copy the element into a variable, and store that back after changing it
  for (int &value : values) value *= 2;
  // CHECK: :[[@LINE-1]]:19: warning: the loop's element is a 'thrust::device_reference' and not the element itself, so the reference 'value' cannot bind to it
  // CHECK: :[[@LINE-2]]:19: note: hold the proxy by value, as with 'auto', and assign to that
  for (auto value : values) value = 2;
}

int members(Points &points, thrust::host_vector<Point> &onHost) {
  points[0].x = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'points[0]' is a 'thrust::device_reference' and not the element itself, so it lacks the element's members
  // CHECK: :[[@LINE-2]]:3: note: unsafe fix: copy the element into a variable, and store that back after changing it
  int y = points.front().y;
  // CHECK: :[[@LINE-1]]:11: warning: 'points.front()' is a 'thrust::device_reference' and not the element itself, so it lacks the element's members
  // CHECK: :[[@LINE-2]]:11: note: fix: read the element by converting the proxy to 'Point'
  return y + onHost[0].x;
}

template <class T> int inTemplate(thrust::device_vector<T> &items) {
  return items[0].x;
  // CHECK: :[[@LINE-1]]:10: warning: 'items[0]' is a 'thrust::device_reference' and not the element itself, so it lacks the element's members
  // CHECK: :[[@LINE-2]]:10: note: copy the element into a variable, and store that back after changing it; no fix is offered because the code is in a template
}

void subscripts(thrust::device_vector<std::array<int, 2>> &rows, thrust::device_vector<int> (&vectors)[2]) {
  rows[0][1] = 2;
  // CHECK: :[[@LINE-1]]:3: warning: 'rows[0]' is a 'thrust::device_reference' and not the element itself, so it cannot be subscripted
  // CHECK: :[[@LINE-2]]:3: note: unsafe fix: copy the element into a variable, and store that back after changing it
  vectors[0][1] = 2;
}

void increment(int &value);
void references(thrust::device_vector<int> &values) {
  increment(values[0]);
  // CHECK: :[[@LINE-1]]:13: warning: 'values[0]' is a 'thrust::device_reference' and not the element itself, so the reference 'value' cannot bind to it
  // CHECK: :[[@LINE-2]]:13: note: hold the proxy by value, as with 'auto', and assign to that
  const int &copy = values[0];
}

void printed(thrust::device_vector<int> &values, thrust::device_ptr<float> pointer) {
  printf("%d\n", values[0]);
  // CHECK: :[[@LINE-1]]:18: warning: 'values[0]' is a 'thrust::device_reference' and not the element itself, so 'printf' receives an address instead of the value
  // CHECK: :[[@LINE-2]]:18: note: fix: read the element by converting the proxy to 'int'
  printf("%f\n", *pointer);
  // CHECK: :[[@LINE-1]]:18: warning: '*pointer' is a 'thrust::device_reference' and not the element itself, so 'printf' receives an address instead of the value
  // CHECK: :[[@LINE-2]]:18: note: fix: read the element by converting the proxy to 'float'
  printf("%d %d\n", (int)values[0], values[1] + 1);
}
