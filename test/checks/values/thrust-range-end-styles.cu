// RUN: not %thrust-tidy --checks=-*,thrust-range-end %s -- -std=c++17 | %check-messages
#include <array>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#define COUNT(a) (sizeof(a) / sizeof((a)[0]))
static const float gains[] = {1, 2, 3, 5, 8};
void fromTable(thrust::device_vector<float> &to) {
  to.assign(gains, gains + COUNT(gains) - 1);
  // CHECK: :[[@LINE-1]]:20: warning: range ends at the last element of 'gains', so 'assign' leaves that element out
  // CHECK: :[[@LINE-4]]:20: note: 'gains' is declared here
  // CHECK: :[[@LINE-3]]:20: note: unsafe fix: end the range one past the last element
}

class Ranking {
public:
  explicit Ranking(int n) : n_(n) { cudaMalloc((void **)&scores_, sizeof(double) * n); }
  void order() {
    const int last = n_ - 1;
    thrust::sort(thrust::device, scores_, scores_ + last);
    // CHECK: :[[@LINE-1]]:43: warning: range ends at the last element of 'scores_', so 'thrust::sort' leaves that element out
    // CHECK: :[[@LINE+6]]:11: note: 'scores_' is declared here
    // CHECK: :[[@LINE-3]]:43: note: unsafe fix: end the range one past the last element
  }

private:
  int n_;
  double *scores_;
};

static int largest(const int *first, const int *last) { return *thrust::max_element(first, last); }
// CHECK: :[[@LINE-1]]:92: warning: range ends at the last element of 'heap', so 'thrust::max_element' leaves that element out
// CHECK: :[[@LINE+5]]:10: note: 'largest' is called here
// CHECK: :[[@LINE+3]]:8: note: 'heap' is declared here
// CHECK: :[[@LINE-4]]:92: note: unsafe fix: end the range one past the last element
int inclusiveHabit(int n) {
  int *heap = new int[n]();
  return largest(&heap[0], &heap[n - 1]);
}

void terminator(thrust::device_vector<char> &to) {
  const char text[] = "thrust";
  to.assign(text, text + sizeof(text) - 1);
}

void shiftedScan(thrust::device_vector<int> &counts, thrust::device_vector<int> &starts) {
  thrust::inclusive_scan(counts.begin(), counts.begin() + counts.size() - 1, starts.begin() + 1);
}

void interior(int n) {
  thrust::device_vector<float> u(n);
  thrust::fill(&u[1], &u[n - 1], 0.f);
  thrust::fill(&u[0], &u[0] + n, 0.f);
}

template <int Features> struct Labelled {
  static constexpr int Slots = Features + 1;
  float slots[Slots];
};
float withoutTheLabel(Labelled<4> &row) { return thrust::reduce(&row.slots[0], &row.slots[4]); }
