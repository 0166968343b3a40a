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
