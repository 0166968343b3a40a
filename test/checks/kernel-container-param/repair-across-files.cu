// A kernel declared in a header, defined in one file and launched from another.
// RUN: %repair
//--- scale.cuh
#pragma once
#include <thrust/device_vector.h>

template <class T> using Column = thrust::device_vector<T>;
__global__ void scale(Column<float> *column, float factor);
//--- scale.cu
#include "scale.cuh"

__global__ void scale(Column<float> *column, float factor) {
  if (threadIdx.x < column->size()) (*column)[threadIdx.x] *= factor;
}
//--- main.cu
#include "scale.cuh"
#include <cstdio>

int main() {
  Column<float> prices(3, 2.0f);
  scale<<<1, 32>>>(&prices, 1.5f);
  std::printf("%.1f\n", float(prices[2]));
}
//--- fixed/scale.cuh
#pragma once
#include <thrust/device_vector.h>
#include "thrust_tidy/kernel_array.h"

template <class T> using Column = thrust::device_vector<T>;
__global__ void scale(KernelArray<float> column, float factor);
//--- fixed/scale.cu
#include "scale.cuh"

__global__ void scale(KernelArray<float> column, float factor) {
  if (threadIdx.x < column.size()) column[threadIdx.x] *= factor;
}
//--- fixed/main.cu
#include "scale.cuh"
#include <cstdio>

int main() {
  Column<float> prices(3, 2.0f);
  scale<<<1, 32>>>(prices, 1.5f);
  std::printf("%.1f\n", float(prices[2]));
}
//--- output.txt
3.0
