// An element, an initial value or the end of a range changes only where the new code can be written and means the same.
// RUN: %refuses
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/find.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

using Points = thrust::device_vector<int2>;

void movingIndex(Points &points, int next) { points[next++].x = 1; }
// CHECK: :[[@LINE-1]]:46: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the element would be looked up twice, and may differ

void twoElements(Points &points) { points[0].x = points.size(); }
// CHECK: :[[@LINE-1]]:36: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the statement uses another element too

struct Fleet {
  Points robots;
  int advance(int id) { robots[id] = make_int2(0, 1); return 2; }
  void move(int id) { robots[id].x = advance(id); }
};
// CHECK: :[[@LINE-2]]:23: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because a call in the statement may change the element too

void throughLambda(Points &points) {
  auto reset = [&] { points[0] = make_int2(0, 1); return 2; };
  points[0].x = reset();
}
// CHECK: :[[@LINE-2]]:3: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because a call in the statement may change the element too

void nameTaken(Points &points, int element) { points[0].x = element; }
// CHECK: :[[@LINE-1]]:47: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the statement already has an 'element'

void printed(Points &points) { printf("%d\n", points[0]); }
// CHECK: :[[@LINE-1]]:47: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the element is not a number or a pointer

enum { Red, Green } colour;
template <class T> thrust::device_vector<T> repeated(T value);
void unnamedType() {
  auto colours = repeated(colour);
  printf("%d\n", colours[0]);
}
// CHECK: :[[@LINE-2]]:18: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the type has no name

template <class T> extern thrust::device_vector<T> cache;
void unnamedInVariable() { printf("%d\n", cache<decltype(colour)>[0]); }
// CHECK: :[[@LINE-1]]:43: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the type has no name

template <class Model> void print(Model &model) { printf("%f\n", model.weights[0]); }
struct Linear { thrust::device_vector<float> weights; };
void printLinear(Linear &model) { print(model); }
// CHECK: :[[@LINE-3]]:66: warning: {{.*}} [thrust-device-reference]
// CHECK: no fix is offered because the template has no one name for the type

template <class Model> double total(Model &model) { return thrust::reduce(model.weights.begin(), model.weights.end(), 0); }
double totalLinear(Linear &model) { return total(model); }
// CHECK: :[[@LINE-2]]:119: warning: {{.*}} [thrust-narrow-init]
// CHECK: no fix is offered because the template has no one name for the type

template <class Result, class Vector> Result sum(Vector &terms) { return thrust::reduce(terms.begin(), terms.end(), 0); }
double twoSpellings(thrust::device_vector<float> &terms) { return sum<float>(terms) + sum<double>(terms); }
// CHECK: :[[@LINE-2]]:117: warning: {{.*}} [thrust-narrow-init]
// CHECK: no fix is offered because other uses of this code need another edit

int2 braced(thrust::device_vector<float> &terms) { return {thrust::reduce(terms.begin(), terms.end(), 0), 0}; }
// CHECK: :[[@LINE-1]]:103: warning: {{.*}} [thrust-narrow-init]
// CHECK: no fix is offered because the result would be narrowed in a braced list

float spelledOut(thrust::device_vector<float> &terms) {
  return thrust::reduce<thrust::device_vector<float>::iterator, int>(terms.begin(), terms.end(), 0);
}
// CHECK: :[[@LINE-2]]:98: warning: {{.*}} [thrust-narrow-init]
// CHECK: no fix is offered because the call names its template arguments

static void order(int *keys, int count) { thrust::sort(keys, keys + count - 1); }
void twoCallers() {
  int keys[8] = {}, others[4] = {};
  order(keys, 8);
  order(others, 5);
}
// CHECK: :[[@LINE-6]]:62: warning: {{.*}} [thrust-range-end]
// CHECK: no fix is offered because the function has other callers

bool isListed(int port) {
  const int ports[4] = {22, 80, 443, 993};
  const int *hit = thrust::find(&ports[0], &ports[3], port);
  return hit != &ports[3];
}
// CHECK: :[[@LINE-3]]:44: warning: {{.*}} [thrust-range-end]
// CHECK: no fix is offered because the result may be compared with the old end
