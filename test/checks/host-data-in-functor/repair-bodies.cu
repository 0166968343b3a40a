// The captures are listed for an 'if constexpr', and 'auto' stays a copy where the code needs one.
// RUN: %repair -I %runtime
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }

template <bool Biased> void apply(thrust::device_vector<int> &values, thrust::device_vector<int> &bias, int by) {
  each<<<1, 1>>>([&] __device__(int i) {
    values[i] += 10;
    if constexpr (Biased) values[i] += by * bias[i];
  });
}

struct Body { int position, speed; };
__host__ __device__ void drift(Body &body) { body.position += body.speed; }

int main() {
  thrust::device_vector<int> values(1, 1), bias(1, 2);
  apply<true>(values, bias, 3);

  thrust::device_vector<Body> now(1, Body{1, 4}), next(1);
  each<<<1, 1>>>([&] __device__(int i) {
    auto trial = now[i];
    drift(trial);
    next[i] = trial;
  });
  each<<<1, 1>>>([&] __device__(int i) {
    auto body = next[i];
    body.position += body.speed;
  });
  const Body before = now[0], after = next[0];
  std::printf("%d %d %d\n", int(values[0]), before.position, after.position);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust_tidy/kernel_array.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }

template <bool Biased> void apply(thrust::device_vector<int> &values, thrust::device_vector<int> &bias, int by) {
  auto values_view = convertToKernel(values);
  auto bias_view = convertToKernel(bias);
  each<<<1, 1>>>([values_view, by, bias_view] __device__(int i) {
    values_view[i] += 10;
    if constexpr (Biased) values_view[i] += by * bias_view[i];
  });
}

struct Body { int position, speed; };
__host__ __device__ void drift(Body &body) { body.position += body.speed; }

int main() {
  thrust::device_vector<int> values(1, 1), bias(1, 2);
  apply<true>(values, bias, 3);

  thrust::device_vector<Body> now(1, Body{1, 4}), next(1);
  auto now_view = convertToKernel(now);
  auto next_view = convertToKernel(next);
  each<<<1, 1>>>([=] __device__(int i) {
    auto trial = now_view[i];
    drift(trial);
    next_view[i] = trial;
  });
  auto next_view2 = convertToKernel(next);
  each<<<1, 1>>>([=] __device__(int i) {
    auto &body = next_view2[i];
    body.position += body.speed;
  });
  const Body before = now[0], after = next[0];
  std::printf("%d %d %d\n", int(values[0]), before.position, after.position);
}
//--- output.txt
17 1 9
