// RUN: not %thrust-tidy --checks=-*,thrust-perf-element-access %s -- -std=c++17 | %check-messages
#include <cstdio>
#include <numeric>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>

using Vector = thrust::device_vector<int>;
struct Point { int x, y; };
__global__ void relax(int *flag);

void readsTwice(thrust::device_vector<Point> &points) {
  for (size_t i = 0; i < points.size(); ++i)
    printf("%d %d\n", static_cast<Point>(points[i]).x,
    // CHECK: :[[@LINE-1]]:42: warning: each round of the loop transfers one element of 'points' between the host and the device
    // CHECK: :[[@LINE-3]]:3: note: the loop is here
    // CHECK: :[[@LINE-3]]:42: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
           static_cast<Point>(points[i]).y);
}

void appends(Vector &v, int n) {
  while (n--) v.push_back(n);
  // CHECK: :[[@LINE-1]]:15: warning: each round of the loop transfers one element of 'v' between the host and the device
  // CHECK: :[[@LINE-2]]:3: note: the loop is here
  // CHECK: :[[@LINE-3]]:15: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
}

int iterates(Vector &v) {
  int sum = 0;
  for (int x : v) sum += x;
  // CHECK: :[[@LINE-1]]:14: warning: each round of the loop transfers one element of 'v' between the host and the device
  // CHECK: :[[@LINE-2]]:3: note: the loop is here
  // CHECK: :[[@LINE-3]]:14: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
  for (auto it = v.begin(); it != v.end(); ++it) sum += *it;
  // CHECK: :[[@LINE-1]]:57: warning: each round of the loop transfers one element of 'it' between the host and the device
  // CHECK: :[[@LINE-2]]:3: note: the loop is here
  // CHECK: :[[@LINE-3]]:57: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
  return sum + std::accumulate(v.begin(), v.end(), 0);
  // CHECK: :[[@LINE-1]]:16: warning: 'std::accumulate' transfers the elements of 'v' one at a time
  // CHECK: :[[@LINE-2]]:16: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
}

static void put(Vector &v, int at) { v[at] = 1; }
// CHECK: :[[@LINE-1]]:38: warning: each round of the loop transfers one element of 'v' between the host and the device
// CHECK: :[[@LINE+4]]:33: note: 'put' is called here
// CHECK: :[[@LINE+3]]:3: note: the loop is here
// CHECK: :[[@LINE-4]]:38: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
void throughHelper(Vector &v) {
  for (int i = 0; i < 100; ++i) put(v, i);
}

void copiesEach(int *host, const int *device, int n) {
  for (int i = 0; i < n; ++i) cudaMemcpy(host + i, &device[i], sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:31: warning: each round of the loop transfers one element of 'device' between the host and the device
  // CHECK: :[[@LINE-2]]:3: note: the loop is here
  // CHECK: :[[@LINE-3]]:31: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
}

void staged(Vector &v, std::vector<int *> &addresses) {
  thrust::host_vector<int> h = v;
  for (size_t i = 0; i < h.size(); ++i) h[i] += v.size();
  for (size_t i = 0; i < h.size(); ++i) addresses[i] = thrust::raw_pointer_cast(&v[i]);
  v[0] = 1;
}

void onePerLaunch(Vector &flag, Vector &history) {
  for (int round = 0; flag[0] != 0; ++round) {
    relax<<<1, 1>>>(flag.data().get());
    history[round] = thrust::reduce(flag.begin(), flag.end());
  }
}
