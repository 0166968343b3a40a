// RUN: not %thrust-tidy --checks=-*,thrust-nested-container %s -- -std=c++17 | %check-messages
#include <array>
#include <string>
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <vector>

using Row = thrust::device_vector<int>;
struct Person { int age; std::string name; };

void nested() {
  thrust::device_vector<Row> matrix;
  // CHECK: :[[@LINE-1]]:30: warning: elements of the 'thrust::device_vector' 'matrix' are each a 'thrust::device_vector', which the GPU cannot construct, copy or read
  // CHECK: :[[@LINE-2]]:30: note: keep all the inner elements in one vector, and the offset of each list in another
  thrust::device_vector<Person> people;
  // CHECK: :[[@LINE-1]]:33: warning: elements of the 'thrust::device_vector' 'people' each hold a 'std::string', which the GPU cannot construct, copy or read
  // CHECK: :[[@LINE-8]]:38: note: held in the member 'name'
  // CHECK: :[[@LINE-3]]:33: note: keep all the inner elements in one vector, and the offset of each list in another
}
void borrowsReported(thrust::device_vector<Row> &matrix) {}

struct Graph {
  thrust::device_vector<std::vector<int>> edges;
  // CHECK: :[[@LINE-1]]:43: warning: elements of the 'thrust::device_vector' 'edges' are each a 'std::vector', which the GPU cannot construct, copy or read
  // CHECK: :[[@LINE-2]]:43: note: keep all the inner elements in one vector, and the offset of each list in another
};
void holdsReported(Graph &graph) {}

void flat() {
  std::vector<Row> rows(4);
  thrust::host_vector<std::string> names;
  thrust::device_vector<std::array<int, 4>> fixed;
  thrust::device_vector<thrust::device_ptr<int>> pointers;
}

void arrayAsRange() {
  Row grid[5][10];
  thrust::fill(&grid[0][0], &grid[0][0] + 50, 1);
  // CHECK: :[[@LINE-1]]:16: warning: 'thrust::fill' is given a range of vectors, not of their elements
  // CHECK: :[[@LINE-3]]:7: note: each vector of 'grid' has memory of its own
  // CHECK: :[[@LINE-3]]:16: note: make the call once for each vector, or keep all the elements in one vector
  thrust::fill(grid[0][0].begin(), grid[4][9].end(), 1);
  // CHECK: :[[@LINE-1]]:16: warning: range given to 'thrust::fill' begins in one vector and ends in another
  // CHECK: :[[@LINE-7]]:7: note: each vector of 'grid' has memory of its own
  // CHECK: :[[@LINE-3]]:16: note: make the call once for each vector, or keep all the elements in one vector
}

void eachVectorApart(int i) {
  Row rows[5];
  thrust::fill(rows[i].begin(), rows[i].end(), 1);
  thrust::fill(rows, rows + 5, Row(3));
}
