// RUN: %thrust-tidy --verbose %s -- -std=c++17 2>&1 | FileCheck %s
// CHECK: note: 2 kernels were followed only in part: scaled, vast{{$}}

template <int Depth> __device__ float tree(float x) { return tree<Depth - 1>(x) + tree<Depth - 1>(x + 1); }
template <> __device__ float tree<0>(float x) { return x; }

__global__ void vast(float *out) { out[threadIdx.x] = tree<12>(1); }
__global__ void small(float *out) { out[threadIdx.x] = tree<2>(1); }

void run(float *out) {
  vast<<<1, 64>>>(out);
  small<<<1, 64>>>(out);
}

// Only the first instances of a template are followed.
template <int Factor> __global__ void scaled(float *out) { out[threadIdx.x] = Factor; }
template <int Factor> void runAll(float *out) {
  scaled<Factor><<<1, 64>>>(out);
  if constexpr (Factor > 0)
    runAll<Factor - 1>(out);
}
template void runAll<15>(float *);
