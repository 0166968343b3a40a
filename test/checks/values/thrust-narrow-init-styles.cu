// RUN: not %thrust-tidy --checks=-*,thrust-narrow-init %s -- -std=c++17 | %check-messages
#include <climits>
#include <cstdint>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>

struct Mesh {
  using Scalar = double;
  thrust::device_vector<Scalar> areas;
  Scalar meanArea() const {
    int start = 0;
    return thrust::reduce(areas.cbegin(), areas.cend(), start) / areas.size();
    // CHECK: :[[@LINE-1]]:57: warning: initial value 'start' makes 'thrust::reduce' accumulate 'double' values as 'int'
    // CHECK: :[[@LINE-2]]:27: note: the 'double' values come from here
    // CHECK: :[[@LINE-3]]:57: note: unsafe fix: give the initial value the type 'Scalar'
  }
};

double pi(int n) {
  auto term = [n] __host__ __device__(int i) { return 4.0 / (1 + double(i) * i / n / n); };
  auto first = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), term);
  return thrust::reduce(first, first + n, 0.f, thrust::plus<double>()) / n;
  // CHECK: :[[@LINE-1]]:43: warning: initial value '0.f' makes 'thrust::reduce' accumulate 'double' values as 'float'
  // CHECK: :[[@LINE-2]]:25: note: the 'double' values come from here
  // CHECK: :[[@LINE-3]]:43: note: unsafe fix: give the initial value the type 'double'
}

std::uint64_t bytes(thrust::device_vector<std::uint32_t> &sizes) {
  return thrust::reduce(sizes.begin(), sizes.end(), 0u, thrust::plus<std::uint64_t>());
  // CHECK: :[[@LINE-1]]:53: warning: initial value '0u' makes 'thrust::reduce' accumulate 'unsigned long' values as 'unsigned int'
  // CHECK: :[[@LINE-2]]:57: note: the 'unsigned long' values come from here
  // CHECK: :[[@LINE-3]]:53: note: fix: give the initial value the type 'std::uint64_t'
}

bool anyNan(thrust::device_vector<float> &v) {
  return thrust::transform_reduce(v.begin(), v.end(), [] __host__ __device__(float x) { return x != x; }, false,
                                  thrust::logical_or<bool>());
}

template <class Vector> auto generic(const Vector &v) {
  return thrust::reduce(v.begin(), v.end(), typename Vector::value_type{});
}
auto used = generic(thrust::device_vector<double>());

int smallElements(thrust::device_vector<unsigned char> &flags, thrust::device_vector<unsigned> &counts) {
  return thrust::reduce(flags.begin(), flags.end(), 0) + thrust::reduce(counts.begin(), counts.end(), 0);
}
