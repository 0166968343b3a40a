// REQUIRES: cublas
// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 | %check-messages
#include "Inputs/buffers.h"
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>

const float one = 1, zero = 0;
float seen;

static cublasHandle_t made() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  return handle;
}

void hostModeByDefault() {
  float *x = filled(8), *alpha = filled(1);
  cublasSscal(made(), 8, &one, x, 1);
  cublasSscal(made(), 8, alpha, x, 1);
  // CHECK: :[[@LINE-1]]:26: warning: 'alpha' points to device memory, but 'cublasSscal' dereferences it on the host [cuda-device-data-on-host]
}

void deviceMode() {
  cublasHandle_t handle = made();
  float *x = filled(8), *sum = filled(1), result;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSasum(handle, 8, x, 1, sum);
  cublasSasum(handle, 8, x, 1, &result);
  // CHECK: :[[@LINE-1]]:32: warning: '&result' points to host memory, but 'cublasSasum' dereferences it on the GPU [cuda-host-data-in-kernel]
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  cublasSasum(handle, 8, x, 1, &result);
}

static void scale(cublasHandle_t handle, const float *alpha, float *x) { cublasSscal(handle, 8, alpha, x, 1); }
void modeOfTheCaller() {
  cublasHandle_t handle = made();
  float *x = filled(8), *alpha = filled(1);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  scale(handle, alpha, x);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  scale(handle, alpha, x);
  // CHECK: :[[@LINE-1]]:17: warning: 'alpha' points to device memory, but 'scale' dereferences it on the host [cuda-device-data-on-host]
}

void modeRestored() {
  cublasHandle_t handle = made();
  cublasPointerMode_t old = CUBLAS_POINTER_MODE_HOST;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasGetPointerMode(handle, &old);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  cublasSetPointerMode(handle, old);
  cublasSscal(handle, 8, filled(1), filled(8), 1);
}

void configure(cublasHandle_t);
void modeUnknown(cublasHandle_t given, bool onDevice) {
  cublasSscal(given, 8, &one, filled(8), 1);
  cublasSscal(given, 8, filled(1), filled(8), 1);
  cublasHandle_t handed = made(), chosen = made();
  configure(handed);
  cublasSscal(handed, 8, filled(1), filled(8), 1);
  if (onDevice)
    cublasSetPointerMode(chosen, CUBLAS_POINTER_MODE_DEVICE);
  if (onDevice)
    cublasSscal(chosen, 8, filled(1), filled(8), 1);
  else
    cublasSscal(chosen, 8, &one, filled(8), 1);
}

void vectors(cublasHandle_t handle, int n) {
  float *x = filled(n), *y = filled(n), *column = filled(3 * 7 + 1);
  cublasSaxpy(handle, n, &one, x, 1, y, 1);
  cublasSaxpy(handle, n + 1, &one, filled(n + 1), 1, y, 1);
  // CHECK: :[[@LINE-1]]:54: warning: with count = 1000, 'cublasSaxpy' updates 4004 bytes of a buffer of 4000 [cuda-out-of-bounds]
  cublasScopy_64(handle, 8, column, 3, filled(8), 1);
  cublasScopy_64(handle, 9, column, 3, filled(9), 1);
  // CHECK: :[[@LINE-1]]:29: warning: 'cublasScopy_64' reads 100 bytes of a buffer of 88 [cuda-out-of-bounds]
}

void matrices(cublasHandle_t handle) {
  const int m = 8, n = 4, k = 2;
  float *a = filled(m * k), *b = filled(k * n), *c = filled(m * n);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m);
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, m, n, k, &one, a, k, b, n, &zero, c, m);
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m);
  // CHECK: :[[@LINE-1]]:64: warning: 'cublasSgemm' reads 232 bytes of a buffer of 64 [cuda-out-of-bounds]
  cublasSgemv(handle, CUBLAS_OP_N, m, n, &one, c, m, filled(n), 1, &zero, filled(m), 1);
  cublasSgemv(handle, CUBLAS_OP_T, m, n, &one, c, m, filled(n), 1, &zero, filled(m), 1);
  // CHECK: :[[@LINE-1]]:54: warning: 'cublasSgemv' reads 32 bytes of a buffer of 16 [cuda-out-of-bounds]
  cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, 0, b, k, 0, &zero, c, m, m * n, 2);
  // CHECK: :[[@LINE-1]]:103: warning: 'cublasSgemmStridedBatched' writes 256 bytes of a buffer of 128 [cuda-out-of-bounds]
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, CUDA_R_32F, m, b, CUDA_R_32F, k, &zero, c, CUDA_C_32F, m, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  // CHECK: :[[@LINE-1]]:108: warning: 'cublasGemmEx' writes 256 bytes of a buffer of 128 [cuda-out-of-bounds]
}

void operationUnknown(cublasHandle_t handle, cublasOperation_t op) {
  cublasSgemm(handle, op, CUBLAS_OP_N, 8, 4, 2, &one, filled(16), 8, filled(8), 2, &zero, filled(32), 8);
}

void addedToNothing(cublasHandle_t handle, float beta) {
  float *a = filled(4), *fresh, *other, *third;
  cudaMalloc(&fresh, 16);
  cudaMalloc(&other, 16);
  cudaMalloc(&third, 16);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &zero, fresh, 2);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, fresh, 2, &beta, other, 2);
  const float keep = 1;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &keep, third, 2);
  // CHECK: :[[@LINE-1]]:83: warning: 'cublasSgemm' reads device memory that nothing has written [cuda-uninitialized-memory]
}

void transposition(cublasHandle_t handle) {
  float *c;
  cudaMalloc(&c, 32);
  cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 4, &one, filled(8), 4, &zero, c, 2, c, 2);
}

void tables(cublasHandle_t handle) {
  float *onHost[] = {filled(4)}, **onDevice = filled<float *>(1);
  int info;
  cublasSgeqrfBatched(handle, 2, 2, onDevice, 2, onDevice, &info, 1);
  cublasSgetrfBatched(handle, 2, onHost, 2, nullptr, filled<int>(1), 1);
  // CHECK: :[[@LINE-1]]:34: warning: 'onHost' points to host memory, but 'cublasSgetrfBatched' dereferences it on the GPU [cuda-host-data-in-kernel]
  cublasSgetrfBatched(handle, 2, onDevice, 2, nullptr, &info, 1);
  // CHECK: :[[@LINE-1]]:56: warning: '&info' points to host memory, but 'cublasSgetrfBatched' dereferences it on the GPU [cuda-host-data-in-kernel]
}

void tableOfHostPointers(cublasHandle_t handle) {
  float matrix[4] = {}, *listed[] = {matrix}, **table;
  cudaMalloc(&table, sizeof listed);
  cudaMemcpy(table, listed, sizeof listed, cudaMemcpyHostToDevice);
  cublasSgetrfBatched(handle, 2, table, 2, nullptr, filled<int>(1), 1);
  // CHECK: :[[@LINE-1]]:34: warning: 'table' points to host memory, but 'cublasSgetrfBatched' dereferences it on the GPU [cuda-host-data-in-kernel]
}

void copies() {
  float host[8] = {};
  cublasSetMatrix(2, 4, sizeof(float), host, 2, filled(8), 2);
  cublasGetVector(9, sizeof(float), filled(9), 1, host, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasGetVector' writes 36 bytes of a buffer of 32 [cuda-out-of-bounds]
}

void streamOfTheHandle() {
  cublasHandle_t handle = made();
  cudaStream_t side = sideStream();
  float *x = filled(8);
  cudaDeviceSynchronize();
  cudaMemsetAsync(x, 0, 32, side);
  cublasSscal(handle, 8, &one, x, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSscal' on the default stream writes memory that 'cudaMemsetAsync' on 'side' may write at the same time [cuda-stream-race]
  cublasSetStream(handle, side);
  cudaMemsetAsync(x, 0, 32, side);
  cublasSscal(handle, 8, &one, x, 1);
  cudaMemcpy(&seen, x + 7, 4, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' on the default stream reads memory that 'cublasSscal' may write at the same time [cuda-stream-race]
}

void streamAskedFor() {
  cublasHandle_t handle = made();
  cudaStream_t its = nullptr;
  float *x = managed(8);
  cublasSetStream(handle, sideStream());
  cublasGetStream(handle, &its);
  cublasSscal(handle, 8, &one, x, 1);
  cudaStreamSynchronize(its);
  seen = x[0];
  cublasSscal(handle, 8, &one, x, 1);
  cudaStreamSynchronize(nullptr);
  seen = x[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'x[0]' while 'cublasSscal' may still write it [cuda-missing-sync]
}

void resultWaitsOnlyOnTheHost() {
  cublasHandle_t handle = made();
  float *x = filled(8), *norm = managed(1);
  cublasSnrm2(handle, 8, x, 1, norm);
  seen = *norm;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSnrm2(handle, 8, x, 1, norm);
  seen = *norm;
  // CHECK: :[[@LINE-1]]:10: warning: the host reads '*norm' while 'cublasSnrm2' on the default stream may still write it [cuda-missing-sync]
}

void light(cublasLtHandle_t handle, cublasLtMatmulDesc_t does, cublasLtMatrixLayout_t shape) {
  float host[4], *a = filled(4);
  cublasLtMatmul(handle, does, &one, a, shape, a, shape, &zero, nullptr, shape, host, shape, nullptr, nullptr, 0, 0);
  // CHECK: :[[@LINE-1]]:81: warning: 'host' points to host memory, but 'cublasLtMatmul' dereferences it on the GPU [cuda-host-data-in-kernel]
  cublasLtMatmul(handle, does, &one, a, shape, a, shape, &zero, a, shape, a, shape, nullptr, filled<char>(64), 128, 0);
  // CHECK: :[[@LINE-1]]:94: warning: 'cublasLtMatmul' uses 128 bytes of a buffer of 64 [cuda-out-of-bounds]
}

void eitherSide(cublasXtHandle_t handle) {
  float host[4] = {};
  cublasXtSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, host, 2, host, 2, &zero, host, 2);
}
