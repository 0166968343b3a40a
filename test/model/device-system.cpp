// With this device system, all of Thrust runs on the CPU.
// RUN: %thrust-tidy %s -- -std=c++17 -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP | count 0
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <vector>

struct Lookup {
  std::vector<int> table;
  int operator()(int i) const { return table[i]; }
};

int allOnTheCpu(thrust::device_vector<int> &v, std::vector<int> &host) {
  int *raw = thrust::raw_pointer_cast(v.data());
  thrust::sort(raw, raw + v.size());
  thrust::sort(thrust::device, host.begin(), host.end());
  thrust::transform(v.begin(), v.end(), v.begin(), Lookup{host});
  return raw[0];
}
