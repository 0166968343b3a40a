// Vectors that are swapped, chosen or owned through a pointer, and lambdas that Clang drops from a template.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <memory>
#include <thrust/device_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void parallel_for(int n, Body body) { each<<<1, n>>>(body); }

int swapped() {
  Ints now(4, 1), next(4);
  int by = 1;
  auto step = [&] __device__(int i) {
    next[i] = now[i] + by;
  };
  for (; by <= 3; ++by) {
    each<<<1, 4>>>(step);
    now.swap(next);
  }
  return now[0];
}

struct Double {
  Ints *in, *out;
  __device__ void operator()(int i) const { (*out)[i] = 2 * (*in)[i]; }
};
int swappedMembers() {
  Ints a(4, 1), b(4);
  Double step{&a, &b};
  for (int round = 0; round < 3; ++round) {
    each<<<1, 4>>>(step);
    std::swap(step.in, step.out);
  }
  return (*step.in)[0];
}

struct Life {
  Ints boards[2] = {Ints(4, 1), Ints(4)};
  int turn = 0, cells = 4;
  int size() const { return cells; }
  void step() {
    each<<<1, 8>>>([=] __device__(int i) {
      if (i < size()) boards[!turn][i] = boards[turn][i] + turn + 1;
    });
    turn = !turn;
  }
};

struct Particles {
  Ints position = Ints(4, 1);
  int speed = 2;
};
int owned() {
  auto particles = std::make_unique<Particles>();
  each<<<1, 4>>>([&] __device__(int i) { particles->position[i] += particles->speed; });
  return particles->position[0];
}

template <class T> void weigh(thrust::device_vector<T> &values, const std::vector<T> &weights, T extra) {
  each<<<1, 2>>>([&] __device__(int i) { values[i] = values[i] * weights[i] + extra; });
}
template <class Vector> void scale(Vector &values, int by) {
  parallel_for(2, [&] __device__(int i) { values[i] *= by; });
}

int main() {
  Life life;
  life.step();
  life.step();
  Ints whole(2, 2);
  thrust::device_vector<float> real(2, 1.5f);
  weigh(whole, {3, 4}, 1);
  weigh(real, {2.0f, 3.0f}, 0.5f);
  scale(whole, 2);
  std::printf("%d %d %d %d %d %g\n", swapped(), swappedMembers(), int(life.boards[0][3]), owned(), int(whole[1]),
              float(real[1]));
}
//--- fixed/main.cu
#include <cstdio>
#include <memory>
#include <thrust/device_vector.h>
#include <vector>
#include "thrust_tidy/kernel_array.h"

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Body> void parallel_for(int n, Body body) { each<<<1, n>>>(body); }

int swapped() {
  Ints now(4, 1), next(4);
  int by = 1;
  auto make_step = [&] {
    auto next_view = convertToKernel(next);
    auto now_view = convertToKernel(now);
    return [=] __device__(int i) {
      next_view[i] = now_view[i] + by;
    };
  };
  for (; by <= 3; ++by) {
    each<<<1, 4>>>(make_step());
    now.swap(next);
  }
  return now[0];
}

struct Double {
  Ints *in, *out;
  __device__ void operator()(int i) const { out_view[i] = 2 * in_view[i]; }

  KernelArray<int> out_view{};
  KernelArray<int> in_view{};
  // Reads what the GPU cannot reach; call it for each use there.
  Double forDevice() const {
    Double copy = *this;
    copy.out_view = *out;
    copy.in_view = *in;
    return copy;
  }
};
int swappedMembers() {
  Ints a(4, 1), b(4);
  Double step{&a, &b};
  for (int round = 0; round < 3; ++round) {
    each<<<1, 4>>>(step.forDevice());
    std::swap(step.in, step.out);
  }
  return (*step.in)[0];
}

struct Life {
  Ints boards[2] = {Ints(4, 1), Ints(4)};
  int turn = 0, cells = 4;
  int size() const { return cells; }
  void step() {
    auto size_copy = this->size();
    auto boards_turn_view = convertToKernel(this->boards[!turn]);
    auto boards_turn_other_view = convertToKernel(this->boards[turn]);
    auto turn_copy = this->turn;
    each<<<1, 8>>>([=] __device__(int i) {
      if (i < size_copy) boards_turn_view[i] = boards_turn_other_view[i] + turn_copy + 1;
    });
    turn = !turn;
  }
};

struct Particles {
  Ints position = Ints(4, 1);
  int speed = 2;
};
int owned() {
  auto particles = std::make_unique<Particles>();
  auto particles_position_view = convertToKernel(particles->position);
  auto particles_speed_copy = particles->speed;
  each<<<1, 4>>>([=] __device__(int i) { particles_position_view[i] += particles_speed_copy; });
  return particles->position[0];
}

template <class T> void weigh(thrust::device_vector<T> &values, const std::vector<T> &weights, T extra) {
  auto values_view = convertToKernel(values);
  thrust::device_vector<T> d_weights(weights.begin(), weights.end());
  auto weights_view = convertToKernel(d_weights);
  each<<<1, 2>>>([=] __device__(int i) { values_view[i] = values_view[i] * weights_view[i] + extra; });
}
template <class Vector> void scale(Vector &values, int by) {
  auto values_view = convertToKernel(values);
  parallel_for(2, [=] __device__(int i) { values_view[i] *= by; });
}

int main() {
  Life life;
  life.step();
  life.step();
  Ints whole(2, 2);
  thrust::device_vector<float> real(2, 1.5f);
  weigh(whole, {3, 4}, 1);
  weigh(real, {2.0f, 3.0f}, 0.5f);
  scale(whole, 2);
  std::printf("%d %d %d %d %d %g\n", swapped(), swappedMembers(), int(life.boards[0][3]), owned(), int(whole[1]),
              float(real[1]));
}
//--- output.txt
7 8 4 3 18 5
