// RUN: %repair --checks=%careless --unsafe-fixes
//--- main.cu
#include <cstdio>

__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

void reversedKinds() {
  int in[2] = {1, 2}, out[2] = {}, *d;
  cudaMalloc(&d, sizeof(in));
  cudaMemcpy(d, in, sizeof(in), cudaMemcpyDeviceToHost);
  twice<<<1, 2>>>(d);
  cudaMemcpy(out, d, sizeof(out), cudaMemcpyDeviceToDevice);
  std::printf("%d %d\n", out[0], out[1]);
}

void strayAddresses() {
  int *h = new int[2]{3, 4}, *d;
  cudaMalloc(&d, 2 * sizeof(int));
  cudaMemcpy(&d, h, 2 * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, 2>>>(d);
  cudaMemcpy(&h, d, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", h[0], h[1]);
}

static void fetch(int *to, const int *from) { cudaMemcpy(to, from, sizeof(int), cudaMemcpyDeviceToDevice); }
void servesSeveralKinds() {
  int in = 5, out = 0, *d;
  cudaMalloc(&d, sizeof(int));
  fetch(d, &in);
  fetch(&out, d);
  std::printf("%d\n", out);
}

int main() {
  reversedKinds();
  strayAddresses();
  servesSeveralKinds();
}
//--- fixed/main.cu
#include <cstdio>

__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

void reversedKinds() {
  int in[2] = {1, 2}, out[2] = {}, *d;
  cudaMalloc(&d, sizeof(in));
  cudaMemcpy(d, in, sizeof(in), cudaMemcpyHostToDevice);
  twice<<<1, 2>>>(d);
  cudaMemcpy(out, d, sizeof(out), cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", out[0], out[1]);
}

void strayAddresses() {
  int *h = new int[2]{3, 4}, *d;
  cudaMalloc(&d, 2 * sizeof(int));
  cudaMemcpy(d, h, 2 * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, 2>>>(d);
  cudaMemcpy(h, d, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", h[0], h[1]);
}

static void fetch(int *to, const int *from) { cudaMemcpy(to, from, sizeof(int), cudaMemcpyDefault); }
void servesSeveralKinds() {
  int in = 5, out = 0, *d;
  cudaMalloc(&d, sizeof(int));
  fetch(d, &in);
  fetch(&out, d);
  std::printf("%d\n", out);
}

int main() {
  reversedKinds();
  strayAddresses();
  servesSeveralKinds();
}
//--- output.txt
2 4
6 8
5
