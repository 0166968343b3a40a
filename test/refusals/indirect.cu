// What goes through a wrapper, a helper, a base class or a macro is repaired only if all of that can follow.
// RUN: %refuses
#include <functional>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

template <class Body> struct Range {
  Body body;
  __host__ __device__ void operator()(int i) const { body(i); }
};
template <class Body> void bothSides(Body body) {
  const Range<Body> range{body};
  each<<<1, 2>>>(range);
  range(2);
}
void tailOnTheHost(Ints &cells) { bothSides([&] __host__ __device__(int i) { cells[i] = 0; }); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because its use on line [[@LINE-2]] is not known to be on the GPU

std::function<void()> later;
template <class Body> void again(Body body) {
  each<<<1, 2>>>(body);
  later = [=] { each<<<1, 2>>>(body); };
}
void keptForLater(Ints &cells) { again([&] __device__(int i) { cells[i] = 0; }); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because its use on line [[@LINE-2]] is not known to be on the GPU

struct Options { Ints steps; };
struct Configured {
  Options &options;
  __device__ int step(int i) const { return options.steps[i]; }
};
// CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because another class shares the code that uses 'options'
struct First : Configured {
  __device__ int operator()(int i) const { return step(i); }
};
void sharedBase(Options &options) {
  each<<<1, 2>>>(First{{options}});
  const Configured plain{options};
}

template <class T> struct Holder { Options &options; };
template <class T> struct Second : Holder<T> {
  __device__ int operator()(int i) const { return this->options.steps[i]; }
};
void dependentBase(Options &options) { each<<<1, 2>>>(Second<int>{{options}}); }
// CHECK: :[[@LINE-3]]:{{.*}} warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor cannot name its base's 'options'

template <class T> void openType(const std::vector<T> &weights) {
  T sum = 0;
  each<<<1, 2>>>([&] __device__(int i) { atomicAdd(&sum, weights[i]); });
}
template void openType(const std::vector<int> &);
// CHECK: :[[@LINE-3]]:{{.*}} warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the template does not say what 'sum' is

template <class T> struct Pair { T first, second; };
template <class T> struct Table { thrust::device_vector<Pair<T>> entries; };
template <class T> __global__ void nested(Table<T> table, int *out) { *out = table.entries.size(); }
void launchNested(Table<int> &table, int *out) { nested<<<1, 1>>>(table, out); }
// CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the kernel's template has no name for the type of 'table.entries'

struct Large { int cells[2000]; };
using Factor = const int &;
__global__ void large(const Large &table, int *out) { *out = table.cells[0]; }
__global__ void aliased(Factor factor, int *out) { *out = factor; }
__global__ void either(const int &factor, int *out) { *out = factor; }
void references(int *out) {
  Large table{};
  int factor = 2, *managed;
  cudaMallocManaged(&managed, sizeof(int));
  large<<<1, 1>>>(table, out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-data-in-kernel]
  // CHECK: no fix is offered because a copy of the object would not do as a kernel's argument
  aliased<<<1, 1>>>(factor, out);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-data-in-kernel]
  // CHECK: no fix is offered because the parameter is not written with a plain '&'
  either<<<1, 1>>>(factor, out);
  either<<<1, 1>>>(*managed, out);
  // CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-host-data-in-kernel]
  // CHECK: no fix is offered because the launch on line [[@LINE-2]] passes memory that the GPU can reach
}

template <class Iterator> int printed(Iterator first) {
  printf("%p\n", first);
  return thrust::reduce(first, first + 2);
}
template <class Iterator> int negated(Iterator first) {
  int out[2];
  thrust::transform(first, first + 2, out, thrust::negate<int>());
  return out[0];
}
int helpers() {
  int host[2] = {}, *device;
  cudaMalloc(&device, sizeof host);
  const int sum = printed(host + 0) + printed(device);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-raw-device-pointer]
  // CHECK: no fix is offered because the helper needs a raw pointer on line [[@LINE-13]]
  return sum + negated(host + 0) + negated(device);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-raw-device-pointer]
  // CHECK: no fix is offered because the helper has another range that would stay on the host
}

struct Lane {
  __device__ int operator()(int x) const { return x + threadIdx.x; }
};
struct Offset {
  const int *by;
  __device__ int operator()(int x) const { return x + *by; }
};
void onlyOnTheGpu(thrust::host_vector<int> &cells, const int *by) {
  thrust::transform(cells.begin(), cells.end(), cells.begin(), Lane());
  // CHECK: :[[@LINE-1]]:3: warning: 'thrust::transform' runs on the host, but its functor exists only on the GPU [thrust-system-mismatch]
  // CHECK: no fix is offered because its body may use what only the GPU has
  int local[2] = {};
  thrust::transform(local, local + 2, local, Offset{by});
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [thrust-system-mismatch]
  // CHECK: no fix is offered because the host may not reach its data
  thrust::transform(local, local + 2, local, [step = 1] __device__(int x) { return x + step; });
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [thrust-system-mismatch]
  // CHECK: no fix is offered because nvcc does not allow this lambda on both sides
}

#define EXPECT(test) do { if (test) puts("passed: " #test); } while (0)
void printedOnSuccess(int *out, int n) {
  std::vector<int> host(n);
  EXPECT(cudaMemcpy(out, host.data(), n, cudaMemcpyHostToDevice) == cudaSuccess);
}
// CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-byte-count]
// CHECK: no fix is offered because a macro turns the code into a string

__global__ void wordsAndBytes(int *words, int n) {
  const int i = threadIdx.x;
  if (i < n) words[i] = n / sizeof(int);
}
void neededAsBytes() {
  const int bytes = 64;
  int host[16] = {}, *words;
  cudaMalloc(&words, bytes);
  cudaMemcpy(words, host, bytes, cudaMemcpyHostToDevice);
  wordsAndBytes<<<1, 16>>>(words, bytes);
}
// CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-byte-count]
// CHECK: no fix is offered because the callee may need the bytes too
