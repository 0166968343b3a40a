// RUN: not %thrust-tidy --checks=-*,cuda-host-callable %s -- -std=c++17 | %check-messages
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/sort.h>

struct Particle { float mass; };
static bool lighter(const Particle &a, const Particle &b) { return a.mass < b.mass; }
template <class Container, class Order> void arrange(Container &items, Order order) {
  thrust::sort(items.begin(), items.end(), order);
}
void qsortHabit(thrust::device_vector<Particle> &particles) {
  arrange(particles, lighter);
  // CHECK: :[[@LINE-1]]:22: warning: host code takes the address of 'lighter', but the GPU calls it
  // CHECK: :[[@LINE-5]]:3: note: 'thrust::sort' takes it to the GPU
  // CHECK: :[[@LINE-3]]:22: note: pass a functor, or take the address in device code
}

template <class T> class Above {
public:
  explicit Above(T bar) : bar_(bar) {}
  bool operator()(T value) const;

private:
  T bar_;
};
template <class T> bool Above<T>::operator()(T value) const { return value > bar_; }
long outOfLine(const double *values, int n, cudaStream_t stream) {
  const Above<double> test(0.5);
  return thrust::count_if(thrust::cuda::par.on(stream), values, values + n, test);
  // CHECK: :[[@LINE-1]]:77: warning: 'Above<double>' can be called only on the host, but runs on the GPU
  // CHECK: :[[@LINE-10]]:8: note: the call operator is not marked '__device__'
  // CHECK: :[[@LINE-3]]:10: note: 'thrust::count_if' takes it to the GPU
  // CHECK: :[[@LINE-4]]:77: note: fix: mark it '__host__ __device__'
}

__device__ float relu(float x) { return x > 0 ? x : 0; }
__host__ __device__ float identity(float x) { return x; }
struct Layer { float (*activation)(float); float *data; };
__global__ void forward(Layer layer) { layer.data[0] = layer.activation(layer.data[0]); }
void pointerInStruct(float *data) {
  Layer layer;
  layer.data = data;
  layer.activation = identity;
  // CHECK: :[[@LINE-1]]:22: warning: host code takes the address of 'identity', but the GPU calls it
  // CHECK: :[[@LINE-6]]:56: note: called on the GPU here
  // CHECK: :[[@LINE-3]]:22: note: pass a functor, or take the address in device code
  forward<<<1, 1>>>(layer);
}

__device__ float (*const table[])(float) = {relu, identity};
__global__ void dispatch(int which, float *x) { *x = table[which](*x); }
__global__ void choose(float *x) {
  float (*f)(float) = relu;
  *x = f(*x);
}

#define BOTH __host__ __device__
struct Base { BOTH bool operator()(int a, int b) const { return a < b; } };
struct Inherited : Base {};
void inheritedAndLibrary(thrust::device_vector<int> &v) {
  thrust::sort(v.begin(), v.end(), Inherited{});
  thrust::sort(v.begin(), v.end(), thrust::greater<int>{});
}

void hostPolicyOnManaged(int *managed, int n) {
  int sum = 0;
  thrust::for_each(thrust::host, managed, managed + n, [&](int x) { sum += x; });
  thrust::for_each(thrust::seq, managed, managed + n, [&](int x) { sum += x; });
}
