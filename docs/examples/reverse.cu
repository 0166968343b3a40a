__global__ void reverse(float *values) {
  __shared__ float tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  values[threadIdx.x] = tile[63 - threadIdx.x];
}

void reverseAll(float *values) { reverse<<<1, 64>>>(values); }
