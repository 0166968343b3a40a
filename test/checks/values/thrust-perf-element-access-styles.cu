// RUN: not %thrust-tidy --checks=-*,thrust-perf-element-access %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <fstream>
#include <iterator>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/universal_vector.h>

template <class T> struct Matrix {
  thrust::device_vector<T> cells;
  int rows, columns;
  void identity() {
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < columns; c++) {
        const int at = r * columns + c;
        cells[at] = r == c;
        // CHECK: :[[@LINE-1]]:9: warning: each round of the loop transfers one element of 'cells' between the host and the device
        // CHECK: :[[@LINE-4]]:7: note: the loop is here
        // CHECK: :[[@LINE-3]]:9: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
      }
  }
};
template struct Matrix<float>;

void dump(std::ofstream &out, thrust::device_ptr<const double> p, thrust::device_ptr<const double> end) {
  do out << *p++ << ' '; while (p != end);
  // CHECK: :[[@LINE-1]]:13: warning: each round of the loop transfers one element of 'p++' between the host and the device
  // CHECK: :[[@LINE-2]]:3: note: the loop is here
  // CHECK: :[[@LINE-3]]:13: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
}

void randomise(thrust::device_vector<int> &v) {
  std::generate(v.begin(), v.end(), rand);
  // CHECK: :[[@LINE-1]]:3: warning: 'std::generate' transfers the elements of 'v' one at a time
  // CHECK: :[[@LINE-2]]:3: note: work on a 'thrust::host_vector' and copy it whole, or use a Thrust algorithm
}

void managed(thrust::universal_vector<int> &v) {
  for (size_t i = 0; i < v.size(); ++i) v[i] = i;
}

__global__ void inKernel(thrust::device_ptr<int> p, int n) {
  for (int i = 0; i < n; ++i) p[i] = i;
}

void wholeRows(std::vector<thrust::device_vector<int>> &rows, const std::vector<int> &line) {
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = line;
  for (int i = 0; i < 4; ++i) rows.push_back(rows[0]);
}
