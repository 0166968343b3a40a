// RUN: not %thrust-tidy --checks=-*,cuda-free-after-teardown %s -- -std=c++17 | %check-messages
#include <map>
#include <memory>
#include <string>
#include <thrust/device_vector.h>

template <class T> struct Workspace {
  static thrust::device_vector<T> scratch;
  static T *get(size_t n) { scratch.resize(n); return scratch.data().get(); }
};
template <class T> thrust::device_vector<T> Workspace<T>::scratch;
// CHECK: :[[@LINE-1]]:59: warning: 'scratch' has static lifetime, so it frees the memory of a 'thrust::device_vector' at exit, when the CUDA runtime may have shut down
// CHECK: :[[@LINE-2]]:59: note: make it a local of 'main', or empty the vector with 'clear' and 'shrink_to_fit' before 'main' returns
float *workspace() { return Workspace<float>::get(8); }

namespace {
std::map<std::string, std::shared_ptr<thrust::device_vector<double>>> registry;
// CHECK: :[[@LINE-1]]:71: warning: 'registry' has static lifetime, so it frees the memory of a 'thrust::device_vector' at exit, when the CUDA runtime may have shut down
// CHECK: :[[@LINE-2]]:71: note: make it a local of 'main', or empty the vector with 'clear' and 'shrink_to_fit' before 'main' returns
}
void enrol(const std::string &name) { registry[name] = std::make_shared<thrust::device_vector<double>>(8); }

struct Solver { Solver(int n) : x(n) {} thrust::device_vector<float> x; };
#define CHECK(call) if ((call) != cudaSuccess) return 1
int solve() {
  auto solver = std::make_unique<Solver>(100);
  // CHECK: :[[@LINE-1]]:8: warning: 'solver' frees the memory of a 'thrust::device_vector' after 'cudaDeviceReset' has destroyed the context
  // CHECK: :[[@LINE-5]]:70: note: held in the member 'x'
  // CHECK: :[[@LINE+2]]:9: note: 'cudaDeviceReset' is called here
  // CHECK: :[[@LINE-4]]:8: note: end its scope before the reset, or remove the reset
  CHECK(cudaDeviceReset());
  return 0;
}

Solver &leaked() {
  static Solver &solver = *new Solver(4);
  return solver;
}

static void work() { Solver solver(10); }
int resetAfterWork() {
  work();
  cudaDeviceReset();
  return 0;
}

void swappedAway() {
  thrust::device_vector<int> values(100);
  thrust::device_vector<int>().swap(values);
  cudaDeviceReset();
}

struct Counters {
  Counters() : rounds(0) {}
  int rounds;
  thrust::device_vector<int> hits;
};
Counters neverFilled;

struct Table {
  thrust::device_vector<int> rows = thrust::device_vector<int>(8);
};
Table filledByDefault;
// CHECK: :[[@LINE-1]]:7: warning: 'filledByDefault' has static lifetime
