// Correct code, which must have no finding.
// REQUIRES: cublas, cufft, cusparse, cusolver
// RUN: %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17
#include "Inputs/buffers.h"
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <map>
#include <vector>

const float one = 1, zero = 0;
float seen;

struct OnDevice {
  cublasHandle_t handle;
  cublasPointerMode_t before;
  explicit OnDevice(cublasHandle_t handle) : handle(handle) {
    cublasGetPointerMode(handle, &before);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  }
  ~OnDevice() { cublasSetPointerMode(handle, before); }
};
void guardedMode() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  {
    OnDevice guard(handle);
    cublasSscal(handle, 8, filled(1), filled(8), 1);
  }
  cublasSscal(handle, 8, &one, filled(8), 1);
}

static cublasHandle_t &shared() {
  static cublasHandle_t handle;
  if (!handle)
    cublasCreate(&handle);
  return handle;
}
void singleton() {
  cudaStream_t side = sideStream();
  float *x = managed(8);
  cublasSetPointerMode(shared(), CUBLAS_POINTER_MODE_DEVICE);
  cublasSetStream(shared(), side);
  cublasSscal(shared(), 8, filled(1), x, 1);
  cudaStreamSynchronize(side);
  seen = x[0];
}

void handleForEachStream(int count) {
  std::vector<cublasHandle_t> handles(count);
  std::vector<cudaStream_t> streams(count);
  float *x = managed(8 * count);
  for (int i = 0; i < count; ++i) {
    cublasCreate(&handles[i]);
    cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking);
  }
  for (int i = 0; i < count; ++i)
    cublasSetStream(handles[i], streams[i]);
  for (int i = 0; i < count; ++i) {
    cudaMemsetAsync(x + 8 * i, 0, 32, streams[i]);
    cublasSscal(handles[i], 8, &one, x + 8 * i, 1);
  }
  for (int i = 0; i < count; ++i)
    cudaStreamSynchronize(streams[i]);
  seen = x[0];
}

void chosenAtRunTime(int which) {
  cublasHandle_t handles[2];
  cudaStream_t side = sideStream();
  float *x = managed(8);
  cublasCreate(&handles[0]);
  cublasCreate(&handles[1]);
  for (int i = 0; i < which; ++i) {
    cublasSetStream(handles[i], side);
    cublasSetPointerMode(handles[i], CUBLAS_POINTER_MODE_DEVICE);
  }
  if (which == 0)
    return;
  cublasSscal(handles[0], 8, x, x, 1);
  cudaStreamSynchronize(side);
  seen = x[0];
}

void inAMap(std::map<int, cublasHandle_t> &all) {
  cublasHandle_t handle;
  cudaStream_t side = sideStream();
  float *x = managed(8);
  cublasCreate(&handle);
  all[0] = handle;
  cublasSetStream(all[0], side);
  cublasSetPointerMode(all[0], CUBLAS_POINTER_MODE_DEVICE);
  cublasSscal(handle, 8, filled(1), x, 1);
  cudaStreamSynchronize(side);
  seen = x[0];
}

void shapes(cublasHandle_t handle, int m, int n, int k) {
  float *a = filled(m * k), *b = filled(k * n), *c = filled(m * n), *square = filled(64);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, square + 36, 8, square + 4, 8, &zero, square, 8);
  cublasScopy(handle, 8, square, 9, filled(8), -1);
  cublasScopy(handle, 8, filled(1), 0, filled(8), 1);
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 4, 4, 0, &one, filled(1), 1, filled(1), 1, &zero, filled(16), 4);
}

void halvesOnTwoStreams() {
  cublasHandle_t handle;
  float *c = managed(64), *a = managed(64);
  cublasCreate(&handle);
  for (int half = 0; half < 2; ++half) {
    cublasSetStream(handle, sideStream());
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 4, 8, 8, &one, a + 4 * half, 8, a, 8, &zero, c + 4 * half, 8);
  }
  cudaDeviceSynchronize();
}

void writtenInParts(cublasHandle_t handle, curandGenerator_t random, int n) {
  float *x, *y, host[16];
  cudaMalloc(&x, 64);
  cudaMalloc(&y, (n + 1) * sizeof(float));
  cublasScopy(handle, 8, filled(8), 1, x, 2);
  cublasScopy(handle, 8, filled(8), 1, x + 1, 2);
  cudaMemcpy(host, x, 64, cudaMemcpyDeviceToHost);
  curandGenerateNormal(random, y, n + n % 2, 0, 1);
  cublasSscal(handle, n, &one, y, 1);
}

void inPlace(int n) {
  cufftHandle plan;
  cufftPlan1d(&plan, n, CUFFT_R2C, 1);
  cufftComplex *data = filled<cufftComplex>(n / 2 + 1);
  cufftExecR2C(plan, (float *)data, data);
}

#define TWICE(algorithm, ...)                                                                                          \
  for (size_t pass = 0, room = 0, *scratch = nullptr; pass < 2; ++pass) {                                              \
    algorithm(scratch, room, __VA_ARGS__);                                                                             \
    if (!scratch)                                                                                                      \
      cudaMalloc(&scratch, room);                                                                                      \
  }
void twoPasses() { TWICE(cub::DeviceReduce::Sum, filled(8), filled(1), 8) }

struct Growing {
  void *scratch = nullptr;
  size_t room = 0;
  void sum(float *in, float *out, int n) {
    size_t needed = 0;
    cub::DeviceReduce::Sum(nullptr, needed, in, out, n);
    if (needed > room) {
      cudaFree(scratch);
      cudaMalloc(&scratch, room = needed);
    }
    cub::DeviceReduce::Sum(scratch, room, in, out, n);
  }
};
void grownOnDemand() {
  Growing sums;
  float *out;
  cudaMalloc(&out, 4);
  sums.sum(filled(8), out, 8);
  sums.sum(filled(80), out, 80);
  cudaMemcpy(&seen, out, 4, cudaMemcpyDeviceToHost);
}

void largestOfTwo(int *keys, int *sorted) {
  size_t first = 0, second = 0;
  void *scratch;
  cub::DeviceReduce::Sum(nullptr, first, keys, sorted, 8);
  cub::DeviceRadixSort::SortKeys(nullptr, second, keys, sorted, 8);
  cudaMalloc(&scratch, std::max(first, second));
  cub::DeviceReduce::Sum(scratch, first, keys, sorted, 8);
  cub::DeviceRadixSort::SortKeys(scratch, second, keys, sorted, 8);
}

void outputsOfASolver(cusolverDnHandle_t handle, int room) {
  float *values, *work, host[4];
  int *info, status;
  cudaMalloc(&values, 16);
  cudaMalloc(&work, room * sizeof(float));
  cudaMalloc(&info, 4);
  cusolverDnSsyevd(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 4, filled(16), 4, values, work, room, info);
  cudaMemcpy(host, values, 16, cudaMemcpyDeviceToHost);
  cudaMemcpy(&status, info, 4, cudaMemcpyDeviceToHost);
}

void filledAfterItsDescriptor(cusparseHandle_t handle, cusparseSpMatDescr_t a) {
  cusparseDnVecDescr_t x, y;
  float *in, *out, host[4] = {};
  cudaMalloc(&in, 16);
  cudaMalloc(&out, 16);
  cusparseCreateDnVec(&x, 4, in, CUDA_R_32F);
  cusparseCreateDnVec(&y, 4, out, CUDA_R_32F);
  cudaMemcpy(in, host, 16, cudaMemcpyHostToDevice);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  cudaMemcpy(host, out, 16, cudaMemcpyDeviceToHost);
}
