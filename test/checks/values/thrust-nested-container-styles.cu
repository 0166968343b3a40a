// RUN: not %thrust-tidy --checks=-*,thrust-nested-container %s -- -std=c++17 | %check-messages
#include <list>
#include <memory>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <utility>
#include <vector>

template <class T> struct Jagged {
  typedef thrust::host_vector<T> Line;
  thrust::device_vector<Line> lines;
  // CHECK: :[[@LINE-1]]:31: warning: elements of the 'thrust::device_vector' 'lines' are each a 'thrust::host_vector', which the GPU cannot construct, copy or read
  // CHECK: :[[@LINE-2]]:31: note: keep all the inner elements in one vector, and the offset of each list in another
};
Jagged<short> *jagged() { return new Jagged<short>; }

void keyed() {
  auto buckets = std::make_unique<thrust::device_vector<std::pair<int, std::list<int>>>>();
  // CHECK: :[[@LINE-1]]:8: warning: elements of the 'thrust::device_vector' 'buckets' each hold a 'std::list', which the GPU cannot construct, copy or read
  // CHECK: :[[@LINE-2]]:8: note: keep all the inner elements in one vector, and the offset of each list in another
}

float sumOfRows(std::vector<thrust::device_vector<float>> &rows) {
  return thrust::reduce(rows.front().begin(), rows.back().end());
  // CHECK: :[[@LINE-1]]:25: warning: range given to 'thrust::reduce' begins in one vector and ends in another
  // CHECK: :[[@LINE-3]]:60: note: each vector of 'rows' has memory of its own
  // CHECK: :[[@LINE-3]]:25: note: make the call once for each vector, or keep all the elements in one vector
}

struct RowView { float *data; int size; };
void views(std::vector<thrust::device_vector<float>> &rows) {
  thrust::device_vector<RowView> table(rows.size());
  for (auto &row : rows) thrust::sequence(row.begin(), row.end());
}

struct Node { std::vector<int> *onHost; int id; };
thrust::device_vector<Node> pointersAreFlat() { return thrust::device_vector<Node>(3); }

void doubleBuffer(int current) {
  thrust::device_vector<int> buffers[2];
  thrust::copy(buffers[current].begin(), buffers[current].end(), buffers[1 - current].begin());
  thrust::copy(buffers[0].begin(), buffers[0].begin() + buffers[1].size(), buffers[1].begin());
}
