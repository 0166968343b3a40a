// A kernel's signature stays as it is unless every launch can follow.
// RUN: %refuses
#include <list>
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class T> struct Pool {
  using value_type = T;
  T *allocate(size_t count);
  void deallocate(T *memory, size_t count);
};

template <class Vector> __global__ void deduced(Vector *cells) { (*cells)[0] = 1; }
void launchDeduced(Ints &cells) { deduced<<<1, 1>>>(&cells); }
// CHECK: :[[@LINE-2]]:57: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the parameter's type is deduced

template <class Vector> __global__ void named(Vector cells) { cells[0] = 1; }
void launchNamed(Ints &cells) { named<Ints><<<1, 1>>>(cells); }
// CHECK: :[[@LINE-2]]:54: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the launch on line [[@LINE-2]] names the container's type

__global__ void converted(Ints cells, int *out) { *out = cells[0]; }
void launchConverted(thrust::device_vector<float> &cells, int *out) { converted<<<1, 1>>>(cells, out); }
// CHECK: :[[@LINE-2]]:32: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the launch on line [[@LINE-2]] converts the container

__global__ void pooled(Ints cells, int *out) { *out = cells[0]; }
void launchPooled(std::vector<int, Pool<int>> &cells, int *out) { pooled<<<1, 1>>>(cells, out); }
// CHECK: :[[@LINE-2]]:29: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the launch on line [[@LINE-2]] passes elements in unknown memory

__global__ void temporary(std::vector<int> cells, int *out) { *out = cells[0]; }
void launchTemporary(int *out) { temporary<<<1, 1>>>(std::vector<int>(4), out); }
// CHECK: :[[@LINE-2]]:44: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the launch on line [[@LINE-2]] passes a temporary or needs a copy

__global__ void optional(Ints *cells) { (*cells)[0] = 1; }
void launchOptional() { optional<<<1, 1>>>(nullptr); }
// CHECK: :[[@LINE-2]]:32: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the launch on line [[@LINE-2]] does not visibly pass a container

__global__ void row(std::vector<int> &cells) { cells[0] = 1; }
void launchRow(std::vector<int> *rows, int next) { row<<<1, 1>>>(rows[next++]); }
// CHECK: :[[@LINE-2]]:39: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a device copy cannot be made for the launch on line [[@LINE-2]]

__global__ void raw(int *cells) { cells[0] = 1; }
void launchWithList(std::list<int> &cells) { raw<<<1, 1>>>(cells); }
// CHECK: :[[@LINE-1]]:60: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because it is not known how to reach the elements

void launchWithTemporary() { raw<<<1, 1>>>(Ints(4)); }
// CHECK: :[[@LINE-1]]:44: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because the container is a temporary
