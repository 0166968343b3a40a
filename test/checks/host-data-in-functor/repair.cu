// Device data that a functor or lambda reaches through the host has a safe fix.
// RUN: %repair --clang-tidy --fix-errors -I %runtime --compare-only
// RUN: %repair -I %runtime
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform_reduce.h>

using Ints = thrust::device_vector<int>;
const thrust::counting_iterator<int> zero(0);

void show(const thrust::host_vector<int> &values) {
  for (int value : values) std::printf("%d ", value);
  std::puts("|");
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void parallelFor(int count, Body body) { each<<<1, count>>>(body); }

void byReference(Ints &values, int step) {
  parallelFor(values.size(), [&] __device__(int i) { values[i] += step * i; });
}

void byValueInPlace(Ints &values) {
  parallelFor(1, [&values] __device__(int) { auto first = values[0]; first = 7; });
  int *out = thrust::raw_pointer_cast(values.data());
  parallelFor(3, [values, out] __device__(int i) { out[i] = values[2 - i]; });
}

void besideDevicePointers(const Ints &values, Ints &sums) {
  int *raw = thrust::raw_pointer_cast(sums.data());
  auto cell = sums.begin();
  parallelFor(1, [&] __device__(int) { raw[0] = values[0]; cell[1] = values[1]; });
}

void clear(Ints &values) { values[2] = 0; }
void initCaptures(Ints &values) {
  auto add = [&to = values, step = 100] __device__(int i) { to[i] += step; };
  clear(values);
  parallelFor(3, add);
}

int returnTypeForNvcc(const Ints &values) {
  return thrust::transform_reduce(
      thrust::device, zero, zero + 3, [&] __device__(int i) { return values[i]; }, 0, thrust::plus<int>());
}

template <class Vector> void negate(Vector &values) {
  parallelFor(1, [&] __device__(int i) { values[i] = -values[i]; });
}

struct Tuning { int offset; };
struct Solver {
  const Tuning *tuning;
  Ints state = Ints(3, 1);
  int gain = 2;
  void advance() {
    parallelFor(3, [this] __device__(int i) { state[i] *= this->gain + i + tuning->offset; });
  }
};

template <typename T> class Pick {
public:
  __host__ __device__ explicit Pick(const thrust::device_vector<T> *from);
  __device__ T operator()(int i) const { return (*from_)[i % from_->size()]; }

private:
  const thrust::device_vector<T> *from_;
};
template <typename T> __host__ __device__ Pick<T>::Pick(const thrust::device_vector<T> *from) : from_(from) {}

struct Count {
  Ints &bins;
  __device__ void operator()(int i) const { atomicAdd(bins.data().get() + i % bins.size(), 1); }
};

struct Options { int lift; };
struct Mesh {
  Ints heights;
  Options options;
};
class Raise {
  Mesh *mesh;

public:
  Raise(Mesh *mesh) : mesh(mesh) {}
  __device__ void operator()(int i) const { mesh->heights[i] += mesh->options.lift; }

private:
  int unused = 0;
};

template <class Vector> struct Twice {
  Vector &values;
  __device__ void operator()(int i) const { values[i] *= 2; }
};
Twice<Ints> twice(Ints &values) { return Twice<Ints>{values}; }

struct Blend {
  Ints left, right;
  int *out;
  __device__ void operator()(int i) const { out[i] = left[i] + right[i]; }
};

struct Sample {
  Mesh mesh;
  int *out;
  __device__ void operator()(int i) const { out[i] = mesh.heights[i] * mesh.options.lift; }
};

int main() {
  Ints values(3, 1);
  byReference(values, 10);
  byValueInPlace(values);
  show(values);

  Ints sums(3, 1);
  besideDevicePointers(values, sums);
  initCaptures(sums);
  negate(sums);
  thrust::device_vector<float> halves(1, 0.5f);
  negate(halves);
  std::printf("%d %.1f\n", returnTypeForNvcc(sums), float(halves[0]));

  Tuning tuning{10};
  Solver solver{&tuning};
  solver.advance();
  show(solver.state);

  auto picked = thrust::make_transform_iterator(zero, Pick<int>(&values));
  std::printf("%d\n", thrust::reduce(thrust::device, picked, picked + 4));

  Ints bins(2);
  parallelFor(5, Count{bins});
  show(bins);

  Mesh mesh{Ints(2, 1), {1}};
  Raise raise(&mesh);
  for (int round = 0; round < 2; ++round) {
    parallelFor(mesh.heights.size(), raise);
    mesh.heights.resize(3, 0);
    mesh.options.lift = 10;
  }
  show(mesh.heights);

  parallelFor(2, twice(bins));
  show(bins);
  int *out = thrust::raw_pointer_cast(sums.data());
  parallelFor(2, Blend{bins, Ints(2, 30), out});
  show(sums);
  parallelFor(3, Sample{mesh, out});
  show(sums);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform_reduce.h>
#include <thrust_tidy/kernel_array.h>
#include <type_traits>

using Ints = thrust::device_vector<int>;
const thrust::counting_iterator<int> zero(0);

void show(const thrust::host_vector<int> &values) {
  for (int value : values) std::printf("%d ", value);
  std::puts("|");
}

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void parallelFor(int count, Body body) { each<<<1, count>>>(body); }

void byReference(Ints &values, int step) {
  auto values_view = convertToKernel(values);
  parallelFor(values.size(), [=] __device__(int i) { values_view[i] += step * i; });
}

void byValueInPlace(Ints &values) {
  auto values_view = convertToKernel(values);
  parallelFor(1, [values_view] __device__(int) { auto &first = values_view[0]; first = 7; });
  int *out = thrust::raw_pointer_cast(values.data());
  auto values_copy = values;
  auto values_view2 = convertToKernel(values_copy);
  parallelFor(3, [values_view2, out] __device__(int i) { out[i] = values_view2[2 - i]; });
}

void besideDevicePointers(const Ints &values, Ints &sums) {
  int *raw = thrust::raw_pointer_cast(sums.data());
  auto cell = sums.begin();
  auto values_view = convertToKernel(values);
  parallelFor(1, [=] __device__(int) { raw[0] = values_view[0]; cell[1] = values_view[1]; });
}

void clear(Ints &values) { values[2] = 0; }
void initCaptures(Ints &values) {
  auto add = [to = convertToKernel(values), step = 100] __device__(int i) { to[i] += step; };
  clear(values);
  parallelFor(3, add);
}

int returnTypeForNvcc(const Ints &values) {
  auto values_view = convertToKernel(values);
  return thrust::transform_reduce(
      thrust::device, zero, zero + 3, [=] __device__(int i) -> int { return values_view[i]; }, 0, thrust::plus<int>());
}

template <class Vector> void negate(Vector &values) {
  auto values_view = convertToKernel(values);
  parallelFor(1, [=] __device__(int i) { values_view[i] = -values_view[i]; });
}

struct Tuning { int offset; };
struct Solver {
  const Tuning *tuning;
  Ints state = Ints(3, 1);
  int gain = 2;
  void advance() {
    auto state_view = convertToKernel(this->state);
    auto gain_copy = this->gain;
    auto tuning_offset_copy = this->tuning->offset;
    parallelFor(3, [state_view, gain_copy, tuning_offset_copy] __device__(int i) { state_view[i] *= gain_copy + i + tuning_offset_copy; });
  }
};

template <typename T> class Pick {
public:
  __host__ __device__ explicit Pick(KernelArray<const T> from);
  __device__ T operator()(int i) const { return from_[i % from_.size()]; }

private:
  KernelArray<const T> from_;
};
template <typename T> __host__ __device__ Pick<T>::Pick(KernelArray<const T> from) : from_(from) {}

struct Count {
  KernelArray<int> bins;
  __device__ void operator()(int i) const { atomicAdd(bins.data() + i % bins.size(), 1); }
};

struct Options { int lift; };
struct Mesh {
  Ints heights;
  Options options;
};
class Raise {
  Mesh *mesh;

public:
  Raise(Mesh *mesh) : mesh(mesh) {}
  __device__ void operator()(int i) const { mesh_heights[i] += mesh_options.lift; }

private:
  int unused = 0;

public:
  KernelArray<int> mesh_heights{};
  Options mesh_options{};
  // Reads what the GPU cannot reach; call it for each use there.
  Raise forDevice() const {
    Raise copy = *this;
    copy.mesh_heights = mesh->heights;
    copy.mesh_options = mesh->options;
    return copy;
  }
};

template <class Vector> struct Twice {
  Vector &values;
  __device__ void operator()(int i) const { values_view[i] *= 2; }

  KernelArray<typename std::decay<decltype(values)>::type::value_type> values_view{};
  // Reads what the GPU cannot reach; call it for each use there.
  Twice forDevice() const {
    Twice copy = *this;
    copy.values_view = values;
    return copy;
  }
};
Twice<Ints> twice(Ints &values) { return Twice<Ints>{values}; }

struct Blend {
  KernelArray<const int> left, right;
  int *out;
  __device__ void operator()(int i) const { out[i] = left[i] + right[i]; }
};

struct Sample {
  const Mesh& mesh;
  int *out;
  __device__ void operator()(int i) const { out[i] = mesh_heights[i] * mesh_options.lift; }

  KernelArray<const int> mesh_heights{};
  Options mesh_options{};
  // Reads what the GPU cannot reach; call it for each use there.
  Sample forDevice() const {
    Sample copy = *this;
    copy.mesh_heights = mesh.heights;
    copy.mesh_options = mesh.options;
    return copy;
  }
};

int main() {
  Ints values(3, 1);
  byReference(values, 10);
  byValueInPlace(values);
  show(values);

  Ints sums(3, 1);
  besideDevicePointers(values, sums);
  initCaptures(sums);
  negate(sums);
  thrust::device_vector<float> halves(1, 0.5f);
  negate(halves);
  std::printf("%d %.1f\n", returnTypeForNvcc(sums), float(halves[0]));

  Tuning tuning{10};
  Solver solver{&tuning};
  solver.advance();
  show(solver.state);

  auto picked = thrust::make_transform_iterator(zero, Pick<int>(values));
  std::printf("%d\n", thrust::reduce(thrust::device, picked, picked + 4));

  Ints bins(2);
  parallelFor(5, Count{bins});
  show(bins);

  Mesh mesh{Ints(2, 1), {1}};
  Raise raise(&mesh);
  for (int round = 0; round < 2; ++round) {
    parallelFor(mesh.heights.size(), raise.forDevice());
    mesh.heights.resize(3, 0);
    mesh.options.lift = 10;
  }
  show(mesh.heights);

  parallelFor(2, twice(bins).forDevice());
  show(bins);
  int *out = thrust::raw_pointer_cast(sums.data());
  auto right_data = Ints(2, 30);
  parallelFor(2, Blend{bins, right_data, out});
  show(sums);
  parallelFor(3, Sample{mesh, out}.forDevice());
  show(sums);
}
//--- output.txt
21 11 7 |
90 -0.5
12 13 14 |
60
3 2 |
12 12 10 |
6 4 |
36 34 100 |
120 120 100 |
