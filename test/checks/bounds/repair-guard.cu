// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>

__global__ void squares(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i * i % n;
}

int main(int argc, char **) {
  const int n = 999 + argc;
  int *out, last = 0;
  cudaMalloc(&out, n * sizeof(int));
  squares<<<(n + 255) / 256, 256>>>(out, n);
  cudaMemcpy(&last, out + n - 2, sizeof last, cudaMemcpyDeviceToHost);
  printf("%d\n", last);
  cudaFree(out);
}
//--- fixed/main.cu
#include <cstdio>

__global__ void squares(int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = i * i % n;
}

int main(int argc, char **) {
  const int n = 999 + argc;
  int *out, last = 0;
  cudaMalloc(&out, n * sizeof(int));
  squares<<<(n + 255) / 256, 256>>>(out, n);
  cudaMemcpy(&last, out + n - 2, sizeof last, cudaMemcpyDeviceToHost);
  printf("%d\n", last);
  cudaFree(out);
}
//--- output.txt
4
