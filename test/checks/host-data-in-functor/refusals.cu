// What no edit is known to repair gets a reason instead.
// RUN: not %thrust-tidy --checks=-*,cuda-host-data-in-functor %s -- -std=c++17 | FileCheck %s
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <vector>

using Ints = thrust::device_vector<int>;
const thrust::counting_iterator<int> zero(0);

void resizedLater(Ints &values) {
  auto clear = [&] __device__(int i) { values[i] = 0; };
  auto copy = clear;
  values.resize(8);
  thrust::for_each_n(thrust::device, zero, 8, copy);
}
// CHECK-DAG: no fix is offered because 'values' may change before the lambda runs

void changedInALoop(std::vector<int> &steps, int *out) {
  auto read = [&] __device__(int i) { out[i] = steps[i]; };
  for (int round = 0; round < 2; ++round) {
    thrust::for_each_n(thrust::device, zero, 2, read);
    ++steps[0];
  }
}
// CHECK-DAG: no fix is offered because 'steps' may change before the lambda runs

int racing(Ints &values) {
  int sum = 0;
  thrust::for_each_n(thrust::device, zero, 8, [&] __device__(int i) { sum += values[i]; });
  return sum;
}
// CHECK-DAG: no fix is offered because all threads update 'sum', which needs an atomic or a reduction

void appending(std::vector<int> &found) {
  thrust::for_each_n(thrust::device, zero, 8, [&] __device__(int i) { found.push_back(i); });
}
// CHECK-DAG: no fix is offered because the code uses 'push_back', which a view lacks

void unknownExtent(int count) {
  int *cells = new int[count];
  count /= 2;
  thrust::for_each_n(thrust::device, zero, count, [=] __device__(int i) { cells[i] = 0; });
}
// CHECK-DAG: no fix is offered because it is not known how many elements 'cells' points to

struct Lookup {
  const std::vector<int> &table;
  __host__ __device__ int operator()(int i) const { return table[i]; }
};
int onBothSides(const std::vector<int> &table) {
  Lookup lookup{table};
  thrust::for_each_n(thrust::device, zero, 8, lookup);
  return lookup(0);
}
// CHECK-DAG: no fix is offered because its use on line [[@LINE-2]] is not known to be on the GPU

struct Owner {
  Ints cells = Ints(8);
  __device__ void clear(int i) { cells[i] = 0; }
  void clearAll() {
    thrust::for_each_n(thrust::device, zero, 8, [this] __device__(int i) { clear(i); });
  }
};
// CHECK-DAG: no fix is offered because the lambda calls 'clear' on an object that cannot be copied to the GPU

struct HostTable {
  int *entries = new int[8];
  void clearAll() {
    thrust::for_each_n(thrust::device, zero, 8, [this] __device__(int i) { entries[i] = 0; });
  }
};
void clearATable() { HostTable().clearAll(); }
// CHECK-DAG: no fix is offered because 'this->entries' points to host memory too

bool inACondition(const Ints &table, int *out, bool wanted) {
  return wanted &&
         thrust::for_each_n(thrust::device, zero, 8, [&] __device__(int i) { out[i] = table[i]; }) != zero;
}
// CHECK-DAG: no fix is offered because there is no place for a statement before the code

void resizedByAnotherName(Ints &cells) {
  auto grow = [&] { cells.resize(8); };
  const auto &clear = [&] __device__(int i) { cells[i] = 0; };
  grow();
  thrust::for_each_n(thrust::device, zero, 8, clear);
}
// CHECK-DAG: no fix is offered because 'cells' may change before the lambda runs

struct Bump {
  std::vector<int> &counts;
  __device__ void operator()(int i) const { ++counts[i]; }
};
void writtenByAnEarlierRun(std::vector<int> &counts, int *out) {
  Bump bump{counts};
  auto read = [&] __device__(int i) { out[i] = counts[i]; };
  thrust::for_each_n(thrust::device, zero, 8, bump);
  thrust::for_each_n(thrust::device, zero, 8, read);
}
// CHECK-DAG: no fix is offered because 'counts' may change before the lambda runs

int racingInABranch(Ints &values) {
  int best = 0;
  thrust::for_each_n(thrust::device, zero, 8, [&] __device__(int i) { if (values[i] > best) { best = values[i]; } });
  return best;
}
// CHECK-DAG: no fix is offered because all threads update 'best'

struct Filter { const int *taps; };
void hostPointerInAStruct(Ints &values) {
  const int taps[] = {1, 2};
  Filter filter{taps};
  thrust::for_each_n(thrust::device, zero, 2, [&] __device__(int i) { values[i] = filter.taps[i]; });
}
// CHECK-DAG: no fix is offered because 'filter.taps' points to host memory too

template <class Vector> void onEitherSide(const Vector &from, int *out) {
  thrust::for_each_n(thrust::device, zero, 2, [&] __device__(int i) { out[i] = from[i]; });
}
void both(int *out) {
  onEitherSide(Ints(2), out);
  onEitherSide(std::vector<int>(2), out);
}
// CHECK-DAG: no fix is offered because the template's instantiations need different edits

auto deducedResult(Ints &values) {
  thrust::for_each_n(thrust::device, zero, 2, [&] __device__(int i) { values[i] = 0; });
}
// CHECK-DAG: no fix is offered because nvcc allows no device lambda in this function

struct Table { Ints rows; };
struct Wrap {
  const Table *table;
  int last;
  explicit Wrap(const Table *table) : table(table), last(count() - 1) {}
  __host__ __device__ int count() const { return table->rows.size(); }
  __device__ int operator()(int) const { return table->rows[last]; }
};
void readByTheConstructor() {
  Table table;
  thrust::for_each_n(thrust::device, zero, 2, Wrap(&table));
}
// CHECK-DAG: no fix is offered because a constructor calls 'count'

struct Keep {
  Ints kept;
  __device__ int operator()(int i) const { return kept[i]; }
};
Keep keep() {
  Ints local(2);
  return Keep{local};
}
void outlivesItsVector() { thrust::for_each_n(thrust::device, zero, 2, keep()); }
// CHECK-DAG: no fix is offered because the functor may outlive the container

void resetAfterwards(const std::vector<int> &table, int *out) {
  thrust::for_each_n(thrust::device, zero, 2, [&] __device__(int i) { out[i] = table[i]; });
  cudaDeviceReset();
}
// CHECK-DAG: no fix is offered because a device copy would be freed after 'cudaDeviceReset'
