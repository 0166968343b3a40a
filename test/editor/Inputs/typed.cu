#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

__constant__ float gain;

template <typename T> struct Scale {
  const T *factors;
  __device__ T operator()(T x) const { return x * factors[0] * gain; }
};

__global__ void clear(thrust::device_vector<float> &values); // cuda-kernel-container-param

__global__ void twice(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= 2;
}

float total(thrust::device_vector<float> &v) {
  return thrust::reduce(v.begin(), v.end(), 0); // thrust-narrow-init
}

int main() {
  const int n = 1000;
  float host[n] = {}, *device;
  cudaMalloc((void **)&device, n * sizeof(float));
  cudaMemcpy(device, host, n, cudaMemcpyHostToDevice); // cuda-byte-count
  gain = 2; // cuda-symbol-misuse
  twice<<<n / 256, 256>>>(device, n); // cuda-truncated-grid
  thrust::sort(device, device + n); // thrust-raw-device-pointer
  for (int i = 0; i < n; ++i) {
    auto add = [&](float x) { host[i] += x; };
    add(1);
  }
  thrust::device_vector<float> v(host, host + n);
  thrust::transform(v.begin(), v.end(), v.begin(), Scale<float>{device});
  delete[] device; // cuda-mismatched-free
}
