// RUN: %thrust-tidy --verbose %s -- -std=c++17 2>&1 | FileCheck %s
// CHECK: note: 1 kernel was followed only in part: vast{{$}}

template <int Depth> __device__ float tree(float x) { return tree<Depth - 1>(x) + tree<Depth - 1>(x + 1); }
template <> __device__ float tree<0>(float x) { return x; }

__global__ void vast(float *out) { out[threadIdx.x] = tree<12>(1); }
__global__ void small(float *out) { out[threadIdx.x] = tree<2>(1); }

void run(float *out) {
  vast<<<1, 64>>>(out);
  small<<<1, 64>>>(out);
}
