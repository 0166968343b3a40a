// Each axis has a stride of its own, which the caller may make as large as it needs.
// RUN: %thrust-tidy %s -- -std=c++17

__global__ void copyRows(const float *in, float *out, int width, int rowStride, int planeStride) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width)
    out[blockIdx.z * planeStride + blockIdx.y * rowStride + x] = in[(blockIdx.z * gridDim.y + blockIdx.y) * width + x];
}

void copy(const float *in, float *out, int width, int rows, int planes, int rowStride, int planeStride) {
  copyRows<<<dim3((width + 255) / 256, rows, planes), 256>>>(in, out, width, rowStride, planeStride);
}

// The last chunk is shorter, and is the only one if there are few elements.
__global__ void sumChunk(const float *chunk, float *out, int length) {
  float sum = 0;
  for (int i = 0; i < length; ++i)
    sum += chunk[i] * chunk[i] + chunk[i];
  out[threadIdx.x] = sum;
}

void sumChunks(float *&values, float *out, int n) {
  cudaMalloc(&values, n * sizeof(float));
  cudaMemset(values, 0, n * sizeof(float));
  int length = 4096;
  const int chunks = (n + length - 1) / length;
  for (int i = 0; i < chunks; ++i) {
    if (i == chunks - 1)
      length = n - 4096 * i;
    sumChunk<<<1, 32>>>(values + i * 4096, out, length);
  }
}
