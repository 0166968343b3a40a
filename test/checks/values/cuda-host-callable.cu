// RUN: not %thrust-tidy --checks=-*,cuda-host-callable %s -- -std=c++17 | %check-messages
#include <functional>
#include <new>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

using Vector = thrust::device_vector<int>;
struct Twice { int operator()(int x) const { return 2 * x; } };
struct Half { template <class T> T operator()(T x) const { return x / 2; } };
struct Random { int operator()(int) const { return rand(); } };
struct Marked { __host__ __device__ int operator()(int x) const { return x; } };
__host__ __device__ int negated(int x) { return -x; }

void unmarkedFunctor(Vector &v) {
  thrust::transform(v.begin(), v.end(), v.begin(), Twice());
  // CHECK: :[[@LINE-1]]:52: warning: 'Twice' can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-9]]:20: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE-3]]:3: note: 'thrust::transform' takes it to the GPU
  // CHECK: :[[@LINE-4]]:52: note: fix: mark it '__host__ __device__'
  thrust::transform(v.begin(), v.end(), v.begin(), Twice());
  thrust::transform(v.begin(), v.end(), v.begin(), Random());
  // CHECK: :[[@LINE-1]]:52: warning: 'Random' can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-13]]:21: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE-3]]:3: note: 'thrust::transform' takes it to the GPU
  // CHECK: :[[@LINE-4]]:52: note: mark it '__host__ __device__'; no fix is offered because its body may use what only the host has
  thrust::transform(v.begin(), v.end(), v.begin(), Marked());
}

void onTheHost(thrust::host_vector<int> &h, Vector &v) {
  struct Local { int operator()(int x) const { return x; } };
  thrust::transform(h.begin(), h.end(), h.begin(), Local());
  thrust::transform(h.begin(), h.end(), h.begin(), negated);
  auto first = thrust::make_transform_iterator(h.begin(), Local());
  thrust::copy(first, first + h.size(), v.begin());
}

void insideIterator(Vector &v) {
  auto first = thrust::make_transform_iterator(v.begin(), Half());
  // CHECK: :[[@LINE-1]]:59: warning: 'Half' can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-31]]:36: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE+2]]:28: note: 'thrust::host_vector' takes it to the GPU
  // CHECK: :[[@LINE-4]]:59: note: fix: mark it '__host__ __device__'
  thrust::host_vector<int> h(first, first + v.size());
}

void lambdas(int *p) {
  thrust::sort(thrust::device, p, p + 4, [](int a, int b) { return a > b; });
  // CHECK: :[[@LINE-1]]:42: warning: the lambda can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-2]]:42: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE-3]]:3: note: 'thrust::sort' takes it to the GPU
  // CHECK: :[[@LINE-4]]:42: note: fix: mark it '__host__ __device__'
  thrust::sort(thrust::device, p, p + 4, [] __device__(int a, int b) { return a > b; });
}

void functionPointer(Vector &v) {
  thrust::transform(v.begin(), v.end(), v.begin(), negated);
  // CHECK: :[[@LINE-1]]:52: warning: host code takes the address of 'negated', but the GPU calls it
  // CHECK: :[[@LINE-2]]:3: note: 'thrust::transform' takes it to the GPU
  // CHECK: :[[@LINE-3]]:52: note: pass a functor, or take the address in device code
}

template <class F> __global__ void apply(F f, int *out) { *out = f(1); }
__global__ void call(int (*f)(int), int *out) { *out = f(1); }
__global__ void carry(int (*f)(int), int (**out)(int)) { *out = f; }
__device__ int (*onDevice)(int) = negated;
struct Thrice { int operator()(int x) const { return 3 * x; } };

void launches(int *out, int (**slot)(int)) {
  apply<<<1, 1>>>(Thrice(), out);
  // CHECK: :[[@LINE-1]]:19: warning: 'Thrice' can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-5]]:21: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE-10]]:66: note: called on the GPU here
  // CHECK: :[[@LINE-4]]:19: note: fix: mark it '__host__ __device__'
  apply<<<1, 1>>>(Marked(), out);
  call<<<1, 1>>>(&negated, out);
  // CHECK: :[[@LINE-1]]:19: warning: host code takes the address of 'negated', but the GPU calls it
  // CHECK: :[[@LINE-14]]:56: note: called on the GPU here
  // CHECK: :[[@LINE-3]]:19: note: pass a functor, or take the address in device code
  carry<<<1, 1>>>(negated, slot);
  int (*fetched)(int);
  cudaMemcpyFromSymbol(&fetched, onDevice, sizeof(fetched));
  call<<<1, 1>>>(fetched, out);
}

struct Shape { __host__ __device__ virtual int area() const { return 0; } };
struct Square : Shape { __host__ __device__ int area() const override { return 4; } };
__global__ void measure(const Shape *shape, int *out) { *out = shape->area(); }
void copiedVtable(Shape *device) {
  Square square;
  cudaMemcpy(device, &square, sizeof(Square), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:22: warning: 'Square' is built on the host, so the GPU cannot call its virtual function 'Shape::area'
  // CHECK: :[[@LINE-5]]:64: note: called on the GPU here
  // CHECK: :[[@LINE-3]]:22: note: construct the object in a kernel, with placement 'new'
}

struct Rebuilt { __host__ __device__ virtual int get() const { return 1; } };
__global__ void rebuild(Rebuilt *object, int *out) {
  new (object) Rebuilt(*object);
  *out = object->get();
}
void vtableSetOnDevice(Rebuilt *device) {
  Rebuilt object;
  cudaMemcpy(device, &object, sizeof(object), cudaMemcpyHostToDevice);
}
