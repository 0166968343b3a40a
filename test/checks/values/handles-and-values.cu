// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>

void arrayAsAddress(cudaArray_t array, const float *row) {
  cudaMemcpy(array, row, 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: 'array' is the handle of a CUDA array, but 'cudaMemcpy' takes an address [cuda-memcpy-direction]
  cudaMemcpy2DToArray(array, 0, 0, row, 16, 16, 1, cudaMemcpyHostToDevice);
}

void elementAsValue(const int *host) {
  int *cells;
  cudaMalloc(&cells, 4 * sizeof(int));
  thrust::fill(thrust::device, cells, cells + 4, host[0]);
  thrust::fill(thrust::device, cells + 1, cells + 4, cells[0]);
  // CHECK: :[[@LINE-1]]:54: warning: 'cells' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void pitches(float *device, size_t pitch, const float *host, int width, int stride) {
  cudaMemcpy2D(device, pitch, host, width * sizeof(float), width * sizeof(float), 2, cudaMemcpyHostToDevice);
  cudaMemcpy2D(device, pitch, host, stride, width * sizeof(float), 2, cudaMemcpyHostToDevice);
  cudaMemcpy2D(device, pitch, host, width, width * sizeof(float), 2, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:37: warning: the pitch 'width' counts 'float' elements, but 'cudaMemcpy2D' takes bytes [cuda-byte-count]
}

__global__ void square(thrust::device_vector<float>::iterator cells) { cells[threadIdx.x] = 2.0f * threadIdx.x; }
void lastElementThroughAProxy() {
  thrust::device_vector<float> cells(20);
  square<<<1, 20>>>(cells.begin());
}

struct Palette {
  const int *colours;
  explicit Palette(const int *colours) : colours(colours) {}
};
struct Colourise : Palette {
  using Palette::Palette;
  __device__ void operator()(int &cell) const { cell = colours[cell]; }
  // CHECK: :[[@LINE-1]]:56: warning: 'Colourise' runs on the GPU, but has the member 'colours', which leads to host memory [cuda-host-data-in-functor]
};
void inheritedConstructor(thrust::device_vector<int> &cells) {
  const int colours[2] = {1, 2};
  thrust::for_each(cells.begin(), cells.end(), Colourise(colours));
}
