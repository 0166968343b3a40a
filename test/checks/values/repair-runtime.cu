// The repairs of sizes, grids, symbols and functors, in a program without Thrust.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <vector>

#define POINTS 5
#define CHECKED(call) if ((call) != cudaSuccess) printf("failed at %d\n", __LINE__)

struct Settings { int scale, bias; };
__constant__ Settings settings;
__constant__ int weights[2];
__device__ int hits;

__global__ void weigh(double *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  values[i] = values[i] * settings.scale + settings.bias + weights[i % 2];
  atomicAdd(&hits, 1);
}

struct Negate {
  double operator()(double x) const { return -x; }
};
template <class F> __global__ void applyToFirst(F f, double *values) { values[0] = f(values[0]); }

template <class T> T *upload(const std::vector<T> &host) {
  T *device;
  CHECKED(cudaMalloc(&device, host.size()));
  CHECKED(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

int main() {
  const Settings chosen = {2, 1};
  const int pair[2] = {10, 20};
  CHECKED(cudaMemcpyToSymbol(&settings, &chosen, sizeof(chosen)));
  CHECKED(cudaMemcpy(weights, pair, sizeof(pair), cudaMemcpyHostToDevice));

  const int n = 1000;
  std::vector<double> host(n, 1.0);
  double *values = upload(host);
  dim3 threads(32);
  dim3 blocks(POINTS / threads.x);
  weigh<<<blocks, threads>>>(values, POINTS);
  weigh<<<n >> 8, 256>>>(values, n);
  applyToFirst<<<1, 1>>>(Negate(), values);

  const size_t half = n / 2 * sizeof(double);
  CHECKED(cudaMemcpy(host.data(), values, n * sizeof(float), cudaMemcpyDeviceToHost));
  CHECKED(cudaMemset(values, 0, half * sizeof(double)));
  int total, again;
  CHECKED(cudaMemcpy(&total, &hits, sizeof(int), cudaMemcpyDeviceToHost));
  CHECKED(cudaMemcpyFromSymbol(&again, "hits", sizeof(int)));
  printf("%g %g %g %d %d\n", host[0], host[1], host[n - 1], total, again);
  CHECKED(cudaFree(values));
}
//--- fixed/main.cu
#include <cstdio>
#include <vector>

#define POINTS 5
#define CHECKED(call) if ((call) != cudaSuccess) printf("failed at %d\n", __LINE__)

struct Settings { int scale, bias; };
__constant__ Settings settings;
__constant__ int weights[2];
__device__ int hits;

__global__ void weigh(double *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  values[i] = values[i] * settings.scale + settings.bias + weights[i % 2];
  atomicAdd(&hits, 1);
}

struct Negate {
  __host__ __device__ double operator()(double x) const { return -x; }
};
template <class F> __global__ void applyToFirst(F f, double *values) { values[0] = f(values[0]); }

template <class T> T *upload(const std::vector<T> &host) {
  T *device;
  CHECKED(cudaMalloc(&device, host.size() * sizeof(T)));
  CHECKED(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

int main() {
  const Settings chosen = {2, 1};
  const int pair[2] = {10, 20};
  CHECKED(cudaMemcpyToSymbol(settings, &chosen, sizeof(chosen)));
  CHECKED(cudaMemcpyToSymbol(weights, pair, sizeof(pair), 0, cudaMemcpyHostToDevice));

  const int n = 1000;
  std::vector<double> host(n, 1.0);
  double *values = upload(host);
  dim3 threads(32);
  dim3 blocks((POINTS + threads.x - 1) / threads.x);
  weigh<<<blocks, threads>>>(values, POINTS);
  weigh<<<(n + (1 << 8) - 1) >> 8, 256>>>(values, n);
  applyToFirst<<<1, 1>>>(Negate(), values);

  const size_t half = n / 2 * sizeof(double);
  CHECKED(cudaMemcpy(host.data(), values, n * sizeof(double), cudaMemcpyDeviceToHost));
  CHECKED(cudaMemset(values, 0, half));
  int total, again;
  CHECKED(cudaMemcpyFromSymbol(&total, hits, sizeof(int), 0, cudaMemcpyDeviceToHost));
  CHECKED(cudaMemcpyFromSymbol(&again, hits, sizeof(int)));
  printf("%g %g %g %d %d\n", host[0], host[1], host[n - 1], total, again);
  CHECKED(cudaFree(values));
}
//--- output.txt
-37 67 23 1005 1005
