// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <array>
#include <functional>
#include <memory>
#include <string>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <vector>

using Ints = thrust::device_vector<int>;

struct ByScore {
  const float *score;
  template <typename Index> __device__ bool operator()(Index a, Index b) const {
    return score[a] < score[b];
    // CHECK: :[[@LINE-1]]:23: warning: 'ByScore' runs on the GPU, but has the member 'score', which leads to host memory [cuda-host-data-in-functor]
    // CHECK: :[[@LINE+6]]:9: note: 'score' is declared here, in host memory
    // CHECK: :[[@LINE+6]]:3: note: sent to the GPU here
    // CHECK: :[[@LINE-4]]:23: note: unsafe fix: copy the data to the device and give the functor the copy
  }
};
void argsort(Ints &order) {
  float score[4] = {3, 1, 2, 0};
  thrust::sort(order.begin(), order.end(), ByScore{score});
}

struct Threshold {
  const int &limit;
  __host__ __device__ bool operator()(int x) const { return x > limit; }
  // CHECK: :[[@LINE-1]]:65: warning: 'Threshold' runs on the GPU, but has the member 'limit', a reference to host memory [cuda-host-data-in-functor]
  // CHECK: :[[@LINE+5]]:7: note: 'limit' is declared here, in host memory
  // CHECK: :[[@LINE+5]]:10: note: sent to the GPU here
  // CHECK: :[[@LINE-4]]:65: note: fix: hold values and views of device memory in the functor
};
long referenceToScalar(Ints &v) {
  int limit = 3;
  return thrust::count_if(v.begin(), v.end(), Threshold{limit});
}

class Polynomial {
public:
  explicit Polynomial(int degree) : coefficients(new double[degree + 1]), degree(degree) {}
  __host__ __device__ double operator()(double x) const {
    double y = 0;
    for (int i = degree; i >= 0; --i)
      y = y * x + coefficients[i];
      // CHECK: :[[@LINE-1]]:19: warning: 'Polynomial' runs on the GPU, but has the member 'coefficients', which leads to host memory [cuda-host-data-in-functor]
      // CHECK: :[[@LINE-6]]:50: note: allocated by 'new' here
      // CHECK: :[[@LINE+12]]:60: note: in this call of 'Polynomial'
      // CHECK: :[[@LINE+12]]:25: note: the pointer, not the memory, is copied here
      // CHECK: :[[@LINE+11]]:10: note: sent to the GPU here
      // CHECK: :[[@LINE-6]]:19: note: hold values and views of device memory in the functor; no fix is offered because a constructor computes the member
    return y;
  }

private:
  double *coefficients;
  int degree;
};
double inFancyIterator(thrust::device_vector<double> &xs) {
  auto first = thrust::make_transform_iterator(xs.begin(), Polynomial(3));
  return thrust::reduce(first, first + xs.size());
}

struct Simulation {
  float dt = 0.1f;
  thrust::device_vector<float> x;
  void step() {
    thrust::for_each(x.begin(), x.end(), [=] __device__(float &p) { p += dt; });
    // CHECK: :[[@LINE-1]]:74: warning: a lambda that runs on the GPU captures 'this', which points to host memory [cuda-host-data-in-functor]
  }
};
void simulate() {
  auto simulation = std::make_shared<Simulation>();
  simulation->step();
}

// No caller shows where the object is.
struct Model {
  float gain = 2;
  void apply(thrust::device_vector<float> &v) {
    thrust::for_each(v.begin(), v.end(), [this] __device__(float &p) { p *= gain; });
  }
};

template <typename Body> __global__ void loopKernel(int n, Body body) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    body(i);
}
template <typename Body> void parallelFor(int n, Body &&body) { loopKernel<<<1, 64>>>(n, body); }
void throughWrapper(int n) {
  auto staging = std::make_unique<float[]>(n);
  float *out = staging.get();
  parallelFor(n, [=] __device__(int i) { out[i] = i; });
  // CHECK: :[[@LINE-1]]:42: warning: a lambda that runs on the GPU captures 'out', which leads to host memory [cuda-host-data-in-functor]
}

struct Counter {
  int *hits;
  __device__ void operator()(int x) const { atomicAdd(hits, x); }
  // CHECK: :[[@LINE-1]]:55: warning: 'Counter' runs on the GPU, but has the member 'hits', which leads to host memory [cuda-host-data-in-functor]
};
int addressOfLocal(Ints &v) {
  int hits = 0;
  thrust::for_each(v.begin(), v.end(), Counter{&hits});
  return hits;
}

struct TableBase {
  Ints *table;
};
struct Derived : TableBase {
  __device__ int operator()(int i) const { return (*table)[i]; }
  // CHECK: :[[@LINE-1]]:51: warning: 'Derived' runs on the GPU, but has the member 'table', a host address of a 'thrust::device_vector' [cuda-host-data-in-functor]
};
void inheritedMember(Ints &v, Ints &table) {
  Derived lookup;
  lookup.table = &table;
  thrust::tabulate(v.begin(), v.end(), lookup);
}

struct Matches {
  const char *pattern;
  __device__ bool operator()(char c) const { return c == pattern[0]; }
  // CHECK: :[[@LINE-1]]:58: warning: 'Matches' runs on the GPU, but has the member 'pattern', which leads to host memory [cuda-host-data-in-functor]
};
long stringContents(thrust::device_vector<char> &text) {
  std::string pattern = "a";
  return thrust::count_if(text.begin(), text.end(), Matches{pattern.c_str()});
}

struct ViaIterator {
  thrust::host_vector<int>::iterator first;
  __device__ int operator()(int i) const { return first[i]; }
  // CHECK: :[[@LINE-1]]:51: warning: 'ViaIterator' runs on the GPU, but has the member 'first', which leads to host memory [cuda-host-data-in-functor]
};
void hostIterator(Ints &v) {
  thrust::host_vector<int> table(8);
  thrust::transform(v.begin(), v.end(), v.begin(), ViaIterator{table.begin()});
}

void capturedSharedPointer(Ints &v) {
  auto offset = std::make_shared<int>(1);
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x += *offset; });
  // CHECK: :[[@LINE-1]]:71: warning: a lambda that runs on the GPU captures 'offset', which only the host can copy or destroy [cuda-host-data-in-functor]
}

struct Gather {
  const int *table;
  __host__ __device__ int operator()(int i) const { return table[i]; }
};
void sameFunctorOnBothSides(Ints &d, thrust::host_vector<int> &h) {
  thrust::transform(d.begin(), d.end(), d.begin(), Gather{d.data().get()});
  thrust::transform(h.begin(), h.end(), h.begin(), Gather{h.data()});
}

struct Holder {
  float gain = 2;
  void apply(thrust::device_vector<float> &v) {
    thrust::for_each(v.begin(), v.end(), [*this] __device__(float &p) { p *= gain; });
  }
};

void arrayIsCopied(Ints &v) {
  int table[4] = {1, 2, 3, 4};
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = table[x]; });
}

struct Tagged {
  const char *label;
  __device__ int operator()(int x) const { return x + 1; }
};
void hostPointerIsNotRead(Ints &v) { thrust::transform(v.begin(), v.end(), v.begin(), Tagged{"next"}); }

void pinnedTable(Ints &v) {
  int *table;
  cudaMallocHost(&table, 8 * sizeof(int));
  thrust::transform(v.begin(), v.end(), v.begin(), Gather{table});
}

struct Managed {
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
};
struct Field : Managed {
  float gain = 2;
  void apply(thrust::device_vector<float> &v) {
    thrust::for_each(v.begin(), v.end(), [=] __device__(float &p) { p *= gain; });
  }
};
void thisIsManaged(thrust::device_vector<float> &v) { (new Field)->apply(v); }

void deviceIteratorCaptured(Ints &v, Ints &table) {
  auto first = table.begin();
  thrust::for_each(v.begin(), v.end(), [=] __device__(int &x) { x = first[x]; });
}
