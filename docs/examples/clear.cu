__global__ void clear(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = 0;
}

float *zeros(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(values, n);
  return values;
}
