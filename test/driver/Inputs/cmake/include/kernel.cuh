#pragma once
#include <thrust/device_vector.h>

__global__ void scale(thrust::device_vector<int> &values);
