// Vectors and structs behind pointers and launchers, overloads, and references to values.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <memory>
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;

struct Particles;
__global__ void advance(Particles *p);
struct Particles {
  Ints position = Ints(4, 1);
  std::vector<int> speed{1, 2, 3, 4};
  int count = 4, moved = 0;
  __host__ __device__ int size() const { return count; }
  void step() { advance<<<1, 8>>>(this); }
};
__global__ void advance(Particles *p) {
  if (threadIdx.x >= p->size()) return;
  p->position[threadIdx.x] += p->speed[threadIdx.x];
  atomicAdd(&p->moved, 1);
}

template <class T> struct Field {
  thrust::device_vector<T> values = thrust::device_vector<T>(4);
  T step = 2;
};
template <class T> __global__ void relax(Field<T> *field) { field->values[threadIdx.x] += field->step; }

__device__ int read(const Ints &values, int i) { return values[i]; }
__device__ int read(const Ints &values, int row, int column) { return values[2 * row + column]; }
template <class T, class Step> __device__ void bump(thrust::device_vector<T> &values, Step step) {
  values[threadIdx.x] += step;
}

namespace kernels {
__global__ void add(const Ints *in, Ints *out) { (*out)[threadIdx.x] = read(*in, threadIdx.x) + 1; }
__global__ void add(Ints &values, const Ints *extra, bool hasExtra) {
  bump(values, hasExtra ? read(*extra, 0, 0) : 10);
}
} // namespace kernels

template <class T> __global__ void scale(Ints *values, const T &factor) { (*values)[threadIdx.x] *= factor; }
__global__ void negate(Ints *values) { (*values)[threadIdx.x] = -(*values)[threadIdx.x]; }
template <class Kernel, class... Arguments> void launch(Kernel kernel, int threads, Arguments &&...arguments) {
  kernel<<<1, threads>>>(std::forward<Arguments>(arguments)...);
}

int main(int argc, char **) {
  auto particles = std::make_unique<Particles>();
  advance<<<1, 8>>>(particles.get());
  particles->step();
  auto *field = new Field<float>;
  relax<<<1, 4>>>(field);

  Ints a(4), b(4), *pair[2] = {&a, &b};
  for (int round = 0; round < 2; ++round)
    kernels::add<<<1, 4>>>(round == 0 ? &a : &b, pair[1 - round]);
  const Ints *extra = nullptr;
  if (argc > 1) extra = &b;
  kernels::add<<<1, 4>>>(a, extra, argc > 1);
  scale<<<1, 4>>>(&a, 2);
  launch(negate, 4, &a);
  std::printf("%d %d %g %d\n", int(particles->position[3]), particles->moved, float(field->values[0]), int(a[0]));
  delete field;
}
//--- fixed/main.cu
#include <cstdio>
#include <memory>
#include <thrust/device_vector.h>
#include <vector>
#include "thrust_tidy/kernel_array.h"
#include <thrust/copy.h>

using Ints = thrust::device_vector<int>;

struct Particles;
__global__ void advance(int p_size, KernelArray<int> p_position, KernelArray<int> p_speed, int *p_moved);
struct Particles {
  Ints position = Ints(4, 1);
  std::vector<int> speed{1, 2, 3, 4};
  int count = 4, moved = 0;
  __host__ __device__ int size() const { return count; }
  void step() { thrust::device_vector<int> d_speed(this->speed.begin(), this->speed.end()); thrust::device_vector<int> d_moved(&this->moved, &this->moved + 1); advance<<<1, 8>>>(this->size(), this->position, d_speed, thrust::raw_pointer_cast(d_moved.data())); cudaDeviceSynchronize(); thrust::copy(d_moved.begin(), d_moved.end(), &this->moved); }
};
__global__ void advance(int p_size, KernelArray<int> p_position, KernelArray<int> p_speed, int *p_moved) {
  if (threadIdx.x >= p_size) return;
  p_position[threadIdx.x] += p_speed[threadIdx.x];
  atomicAdd(&(*p_moved), 1);
}

template <class T> struct Field {
  thrust::device_vector<T> values = thrust::device_vector<T>(4);
  T step = 2;
};
template <class T> __global__ void relax(KernelArray<T> field_values, T field_step) { field_values[threadIdx.x] += field_step; }

template <class Vector>
__device__ int read(const Vector &values, int i) { return values[i]; }
template <class Vector>
__device__ int read(const Vector &values, int row, int column) { return values[2 * row + column]; }
template <class Vector, class T = typename Vector::value_type, class Step> __device__ void bump(Vector &values, Step step) {
  values[threadIdx.x] += step;
}

namespace kernels {
__global__ void add(KernelArray<const int> in, KernelArray<int> out) { out[threadIdx.x] = read(in, threadIdx.x) + 1; }
__global__ void add(KernelArray<int> values, KernelArray<const int> extra, bool hasExtra) {
  bump(values, hasExtra ? read(extra, 0, 0) : 10);
}
} // namespace kernels

template <class T> __global__ void scale(KernelArray<int> values, const T factor) { values[threadIdx.x] *= factor; }
__global__ void negate(KernelArray<int> values) { values[threadIdx.x] = -values[threadIdx.x]; }
template <class Kernel, class... Arguments> void launch(Kernel kernel, int threads, Arguments &&...arguments) {
  kernel<<<1, threads>>>(std::forward<Arguments>(arguments)...);
}

int main(int argc, char **) {
  auto particles = std::make_unique<Particles>();
  thrust::device_vector<int> d_particles_speed(particles->speed.begin(), particles->speed.end());
  thrust::device_vector<int> d_particles_moved(&particles->moved, &particles->moved + 1);
  advance<<<1, 8>>>(particles->size(), particles->position, d_particles_speed, thrust::raw_pointer_cast(d_particles_moved.data()));
  cudaDeviceSynchronize();
  thrust::copy(d_particles_moved.begin(), d_particles_moved.end(), &particles->moved);
  particles->step();
  auto *field = new Field<float>;
  relax<<<1, 4>>>(convertToKernel(field->values), field->step);

  Ints a(4), b(4), *pair[2] = {&a, &b};
  for (int round = 0; round < 2; ++round)
    kernels::add<<<1, 4>>>(*(round == 0 ? &a : &b), *pair[1 - round]);
  const Ints *extra = nullptr;
  if (argc > 1) extra = &b;
  kernels::add<<<1, 4>>>(a, extra ? KernelArray<const int>(*extra) : KernelArray<const int>(), argc > 1);
  scale<<<1, 4>>>(a, 2);
  launch(negate, 4, convertToKernel(a));
  std::printf("%d %d %g %d\n", int(particles->position[3]), particles->moved, float(field->values[0]), int(a[0]));
  delete field;
}
//--- output.txt
9 8 2 -24
