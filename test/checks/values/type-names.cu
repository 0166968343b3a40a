// A fix writes a type as the user did: what an alias or a macro stands for differs between builds.
// RUN: not %thrust-tidy --diff --unsafe-fixes %s -- -std=c++17 -I %runtime 2>/dev/null | grep '^+' | FileCheck %s
#include <array>
#include <cstdint>
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>
#include <vector>

typedef double real;
#define WEIGHT float
namespace mesh {
using Id = long;
inline Id *allocate(int n) {
  Id *ids;
  cudaMalloc(&ids, n * sizeof(Id));
  return ids;
}
} // namespace mesh

void sizes(const std::vector<real> &host, void *raw, int n) {
  std::uint64_t *keys;
  cudaMalloc(&keys, n * sizeof(*keys));
  cudaMemset(keys, 0, n);
  // CHECK: cudaMemset(keys, 0, n * sizeof(std::uint64_t));
  WEIGHT *weights;
  cudaMalloc(&weights, n * sizeof(*weights));
  cudaMemset(weights, 0, n);
  // CHECK: cudaMemset(weights, 0, n * sizeof(WEIGHT));
  auto ids = mesh::allocate(n);
  cudaMemset(ids, 0, n);
  // CHECK: cudaMemset(ids, 0, n * sizeof(mesh::Id));
  cudaMemcpy(raw, host.data(), host.size(), cudaMemcpyHostToDevice);
  // CHECK: host.size() * sizeof(real)
}

using Field = thrust::device_vector<real>;
real values(Field &field) {
  std::printf("%g\n", field[0]);
  // CHECK: static_cast<real>(field[0])
  return thrust::reduce(field.begin(), field.end(), 0);
  // CHECK: static_cast<real>(0)
}

real result() {
  real *d;
  cudaMalloc(&d, 8 * sizeof(real));
  return *thrust::max_element(d, d + 8);
  // CHECK: return static_cast<real>(*thrust::max_element(
}

real returnType(const Field &field, const std::array<real, 2> &table, real *out) {
  const thrust::counting_iterator<int> zero(0);
  thrust::for_each_n(thrust::device, zero, 2, [&] __device__(int i) { out[i] = table[i]; });
  // CHECK: thrust::device_vector<real> d_table(
  return thrust::transform_reduce(thrust::device, zero, zero + 2, [&] __device__(int i) { return field[i]; }, 0.0,
                                  thrust::plus<real>());
  // CHECK: __device__(int i) -> real {
}

__global__ void view(thrust::device_vector<WEIGHT> &weights) { weights[0] = 1; }
// CHECK: view(KernelArray<WEIGHT> weights)
