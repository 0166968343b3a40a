// A class that allocates each side on first use, and keeps the two in step.
// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cstdlib>
#include <map>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>

class Mirror {
public:
  float *onDevice() {
    if (!device)
      cudaMalloc(&device, Bytes);
    if (fresh == Host)
      cudaMemcpy(device, host, Bytes, cudaMemcpyHostToDevice);
    fresh = Device;
    return device;
  }
  float *onHost() {
    if (!host)
      host = (float *)malloc(Bytes);
    fetch();
    fresh = Host;
    return host;
  }

private:
  void fetch() {
    if (fresh == Device)
      cudaMemcpy(host, device, Bytes, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-memcpy-direction]
  }
  static constexpr size_t Bytes = 32;
  enum { Neither, Host, Device } fresh = Neither;
  float *host = nullptr, *device = nullptr;
};

__global__ void step(float *values) { values[threadIdx.x] += 1; }

#define TWICE(code) code code
float afterManyCalls(Mirror &values) {
  values.onHost()[0] = 1;
  TWICE(TWICE(TWICE(TWICE(TWICE(TWICE((step<<<1, 8>>>(values.onDevice()));))))))
  return values.onDevice()[0];
  // CHECK: :[[@LINE-1]]:10: warning: {{.*}} [cuda-device-data-on-host]
}

// Unrelated objects that separate conditions guard are not one choice of side.
struct Field {
  Field() { cudaMalloc(&cells, 8 * sizeof(float)); }
  float *data() const { return cells; }

private:
  float *cells;
};
float inTwoFields(std::map<int, Field> &fields, int n) {
  if (n > 1)
    step<<<1, 8>>>(fields[0].data());
  return n > 2 ? fields[1].data()[0] : 0;
  // CHECK: :[[@LINE-1]]:18: warning: {{.*}} [cuda-device-data-on-host]
}
float oneChoice(std::map<int, Field> &fields, int n) {
  if (n > 1)
    step<<<1, 8>>>(fields[0].data());
  else
    return fields[0].data()[0];
  return 0;
}

// The functor's reads are part of the algorithm's warning.
void sumOfScaled(const Field &weights, const Field &sums) {
  const float *w = weights.data();
  auto scaled = thrust::make_transform_iterator(thrust::make_counting_iterator(0),
                                                [w] __host__ __device__(int i) { return 2 * w[i]; });
  thrust::inclusive_scan(scaled, scaled + 8, sums.data());
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [thrust-raw-device-pointer]
}
