// RUN: not %thrust-tidy --checks=-*,thrust-device-reference %s -- -std=c++17 | %check-messages
#include <cstdio>
#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>

#define LOG(...) fprintf(stderr, __VA_ARGS__)
void peak(const thrust::device_vector<double> &v) {
  auto best = thrust::max_element(v.begin(), v.end());
  auto value = *best;
  LOG("peak %g\n", value);
  // CHECK: :[[@LINE-1]]:20: warning: 'value' is a 'thrust::device_reference' and not the element itself, so 'fprintf' receives an address instead of the value
  // CHECK: :[[@LINE-2]]:20: note: fix: read the element by converting the proxy to 'double'
}

class Swarm {
  thrust::device_vector<float3> positions_;
  float3 at(int i) const { return positions_[i]; }

public:
  void show(int i) const { std::cout << positions_[i].z << '\n'; }
  // CHECK: :[[@LINE-1]]:41: warning: 'positions_[i]' is a 'thrust::device_reference' and not the element itself, so it lacks the element's members
  // CHECK: :[[@LINE-2]]:41: note: fix: read the element by converting the proxy to 'float3'
  void lift() {
    for (size_t i = 0; i != positions_.size(); ++i) {
      float3 p = positions_[i];
      p.y += 1;
      // CHECK: :[[@LINE-1]]:7: warning: write goes to 'p', a copy of 'positions_[i]' that is never stored back
      // CHECK: :[[@LINE-3]]:14: note: the element is copied here
      // CHECK: :[[@LINE-3]]:7: note: copy the element into a variable, and store that back after changing it
      p.z = 0;
    }
  }
  void drop(int i) {
    float3 p = positions_[i];
    p.y -= 1;
    positions_[i] = p;
  }
};

void proxiesThatWork(thrust::device_vector<int> &v) {
  std::cout << v[0] << v.back();
  v[1] += v[2];
  auto &&element = v[3];
  element = 7;
}

int scratchCopy(const thrust::device_vector<int> &v) {
  int remaining = v[0], steps = 0;
  while (remaining > 0) {
    remaining -= 2;
    ++steps;
  }
  return steps;
}
