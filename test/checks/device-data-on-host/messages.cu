// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <numeric>
#include <thread>
#include <thrust/device_vector.h>
#include <vector>

struct Node {
  int count;
  float *values;
};

void allocatesMemberOnDevice() {
  Node *node;
  cudaMalloc(&node, sizeof(Node));
  cudaMalloc(&node->values, 8 * sizeof(float));
  // CHECK: :[[@LINE-1]]:14: warning: '&node->values' points to device memory, but 'cudaMalloc' dereferences it on the host [cuda-device-data-on-host]
  // CHECK: :[[@LINE-3]]:3: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:14: note: copy the data to the host first, or use managed memory
}

void rowsOfDeviceTable(int n) {
  float **rows;
  cudaMalloc((void **)&rows, n * sizeof(float *));
  for (int r = 0; r < n; ++r)
    cudaMalloc((void **)&rows[r], n * sizeof(float));
    // CHECK: :[[@LINE-1]]:16: warning: '&rows[r]' points to device memory, but 'cudaMalloc' dereferences it on the host [cuda-device-data-on-host]
    // CHECK: :[[@LINE-4]]:3: note: allocated by 'cudaMalloc' here
    // CHECK: :[[@LINE-3]]:16: note: copy the data to the host first, or use managed memory
}

void loopsOnDeviceFlag() {
  bool *done;
  cudaMalloc(&done, sizeof(bool));
  while (!*done)
  // CHECK: :[[@LINE-1]]:11: warning: 'done' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  // CHECK: :[[@LINE-3]]:3: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:11: note: copy the data to the host first, or use managed memory
    cudaDeviceSynchronize();
}

void streamsElement(thrust::device_vector<double> &v) {
  const double *raw = thrust::raw_pointer_cast(v.data());
  std::cout << raw[0] << '\n';
  // CHECK: :[[@LINE-1]]:16: warning: 'raw' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void writesFile(std::ofstream &out, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  out.write(reinterpret_cast<char *>(d), n * sizeof(float));
  // CHECK: :[[@LINE-1]]:13: warning: 'd' points to device memory, but 'std::basic_ostream::write' dereferences it on the host [cuda-device-data-on-host]
}

float standardAlgorithm(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return std::accumulate(d, d + n, 0.f);
  // CHECK: :[[@LINE-1]]:26: warning: 'd' points to device memory, but 'std::accumulate' dereferences it on the host [cuda-device-data-on-host]
}

std::vector<int> vectorFromRange(int n) {
  int *d;
  cudaMalloc(&d, n * sizeof(int));
  return std::vector<int>(d, d + n);
  // CHECK: :[[@LINE-1]]:27: warning: 'd' points to device memory, but 'std::vector' dereferences it on the host [cuda-device-data-on-host]
}

template <typename T> struct Matrix {
  Matrix(int rows, int columns) : columns(columns) { cudaMalloc(&cells, rows * columns * sizeof(T)); }
  __host__ __device__ T &operator()(int r, int c) { return cells[r * columns + c]; }
  T *cells;
  int columns;
};
void accessorOnHost() {
  Matrix<float> m(2, 2);
  m(0, 0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'm(0, 0)' refers to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void overwrittenByCopyBack(Node *onDevice) {
  Node mirror{8, nullptr}, *d;
  cudaMalloc(&mirror.values, 8 * sizeof(float));
  cudaMalloc(&d, sizeof(Node));
  cudaMemcpy(d, &mirror, sizeof(Node), cudaMemcpyHostToDevice);
  Node result{8, new float[8]};
  cudaMemcpy(&result, d, sizeof(Node), cudaMemcpyDeviceToHost);
  printf("%f\n", result.values[0]);
  // CHECK: :[[@LINE-1]]:18: warning: 'result.values' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

struct Accumulator {
  __host__ __device__ void reset() { sum = 0; }
  int sum;
};
void methodOfDeviceObject() {
  Accumulator *a;
  cudaMalloc(&a, sizeof(Accumulator));
  a->reset();
  // CHECK: :[[@LINE-1]]:3: warning: 'a' points to device memory, but 'Accumulator::reset' dereferences it on the host [cuda-device-data-on-host]
}

void arrowOnDevicePtr(thrust::device_vector<Node> &nodes) {
  nodes.data()->count = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'nodes.data()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void scansInto() {
  int *d;
  cudaMalloc(&d, sizeof(int));
  scanf("%d", d);
  // CHECK: :[[@LINE-1]]:15: warning: 'd' points to device memory, but 'scanf' dereferences it on the host [cuda-device-data-on-host]
}

void swapsElements() {
  int *d;
  cudaMalloc(&d, 2 * sizeof(int));
  std::swap(d[0], d[1]);
  // CHECK: :[[@LINE-1]]:13: warning: 'd' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void addressesOnly(int n) {
  Node *nodes;
  cudaMalloc(&nodes, n * sizeof(Node));
  cudaMemcpy(&nodes[2].count, &n, sizeof(int), cudaMemcpyHostToDevice);
  printf("%p %zu\n", (void *)&nodes[1], sizeof(*nodes));
  std::cout << nodes << '\n';
}

void shadowedByHostCopy(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  float *device = p;
  p = new float[n];
  cudaMemcpy(p, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f\n", p[0]);
}

enum class Location { Cpu, Gpu };
struct Tensor {
  Tensor(int n, Location where) : where(where) {
    if (where == Location::Gpu)
      cudaMalloc(&data, n * sizeof(float));
    else
      data = new float[n];
  }
  float first() const {
    if (where == Location::Cpu)
      return data[0];
    float value;
    cudaMemcpy(&value, data, sizeof(float), cudaMemcpyDeviceToHost);
    return value;
  }
  float *data;
  Location where;
};
float knowsItsSide() { return Tensor(4, Location::Gpu).first() + Tensor(4, Location::Cpu).first(); }

static void zero(float *p, int n, int device) {
  if (device >= 0) {
    cudaMemset(p, 0, n * sizeof(float));
    return;
  }
  memset(p, 0, n * sizeof(float));
}
void sideIsAnInteger(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  zero(d, n, 0);
}

int throughDevicePtr(int n) {
  int *d;
  cudaMalloc(&d, n * sizeof(int));
  return thrust::device_pointer_cast(d)[0];
}

void hostArrayOfDevicePointers(int n) {
  std::vector<float *> rows(n);
  for (int r = 0; r < n; ++r)
    cudaMalloc(&rows[r], n * sizeof(float));
  std::reverse(rows.begin(), rows.end());
  cudaMemset(rows[0], 0, n * sizeof(float));
}

void worker(float *device);
void handedToThreads(std::vector<std::thread> &threads) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  threads.emplace_back(worker, d);
}

static float *allocate() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  return d;
}
void oncePerBuffer() {
  float *a = allocate(), *b = allocate();
  a[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'a' points to device memory
  a[1] = 0;
  b[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'b' points to device memory
}
