// REQUIRES: cusparse, cusolver
// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 | %check-messages
#include "Inputs/buffers.h"
#include <cusolverDn.h>
#include <cusolverSp.h>
#include <cusparse.h>

const float one = 1;
float seen;

void descriptors() {
  cusparseSpMatDescr_t a;
  cusparseDnMatDescr_t dense;
  int host[5] = {};
  const cusparseIndexType_t index = CUSPARSE_INDEX_32I;
  cusparseCreateCsr(&a, 4, 4, 9, filled<int>(5), filled<int>(9), filled(9), index, index, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateCsr(&a, 4, 4, 9, host, filled<int>(9), filled(9), index, index, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  // CHECK: :[[@LINE-1]]:34: warning: 'host' points to host memory, but 'cusparseCreateCsr' dereferences it on the GPU [cuda-host-data-in-kernel]
  cusparseCreateCsr(&a, 4, 4, 9, filled<int>(4), filled<int>(9), filled(9), index, index, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  // CHECK: :[[@LINE-1]]:34: warning: 'cusparseCreateCsr' uses 20 bytes of a buffer of 16 [cuda-out-of-bounds]
  cusparseCreateDnMat(&dense, 4, 2, 2, filled(8), CUDA_R_32F, CUSPARSE_ORDER_ROW);
  cusparseCreateDnMat(&dense, 4, 2, 4, filled(8), CUDA_R_32F, CUSPARSE_ORDER_COL);
  cusparseCreateDnMat(&dense, 4, 2, 4, filled(8), CUDA_R_32F, CUSPARSE_ORDER_ROW);
  // CHECK: :[[@LINE-1]]:40: warning: 'cusparseCreateDnMat' uses 56 bytes of a buffer of 32 [cuda-out-of-bounds]
}

void product(cusparseSpMatDescr_t a) {
  cusparseHandle_t handle;
  cusparseDnVecDescr_t x, y;
  float *in = managed(4), *out = managed(4), *next = managed(4);
  cusparseCreate(&handle);
  cusparseCreateDnVec(&x, 4, in, CUDA_R_32F);
  cusparseCreateDnVec(&y, 4, out, CUDA_R_32F);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  seen = in[0];
  seen = out[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'out[0]' while 'cusparseSpMV' on the default stream may still write it [cuda-missing-sync]
  cudaFree(in);
  cusparseDnVecSetValues(x, next);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, filled(1), a, x, &one, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  // CHECK: :[[@LINE-1]]:58: warning: 'filled(1)' points to device memory, but 'cusparseSpMV' dereferences it on the host [cuda-device-data-on-host]
  cudaFree(next);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  // CHECK: :[[@LINE-1]]:67: warning: managed memory is used after it was freed [cuda-dangling-pointer]
}

void dense(cusolverDnHandle_t handle) {
  float *a, *small;
  int room, info;
  cudaMalloc(&a, 64);
  cusolverDnSpotrf_bufferSize(handle, CUBLAS_FILL_MODE_LOWER, 4, a, 4, &room);
  cudaMemset(a, 0, 64);
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, 4, a, 4, filled(room), room, filled<int>(1));
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, 4, a, 4, filled(room), room, &info);
  // CHECK: :[[@LINE-1]]:81: warning: '&info' points to host memory, but 'cusolverDnSpotrf' dereferences it on the GPU [cuda-host-data-in-kernel]
  cudaMalloc(&small, room);
  // CHECK: :[[@LINE-1]]:22: warning: 'room' counts 'float' elements, but 'cudaMalloc' takes bytes [cuda-byte-count]
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, 4, a, 4, small, room, filled<int>(1));
  cusolverDnSgetrf(handle, 4, 4, a, 4, filled(room), filled<int>(3), filled<int>(1));
  // CHECK: :[[@LINE-1]]:54: warning: 'cusolverDnSgetrf' writes 16 bytes of a buffer of 12 [cuda-out-of-bounds]
}

void sparse(cusolverSpHandle_t handle, cusparseMatDescr_t shape) {
  float values[4] = {}, x[4];
  int places[5] = {}, singular, *onDevice = filled<int>(5);
  cusolverSpScsrlsvcholHost(handle, 4, 4, shape, values, places, places, values, 0, 0, x, &singular);
  cusolverSpScsrlsvcholHost(handle, 4, 4, shape, values, onDevice, places, values, 0, 0, x, &singular);
  // CHECK: :[[@LINE-1]]:58: warning: 'onDevice' points to device memory, but 'cusolverSpScsrlsvcholHost' dereferences it on the host [cuda-device-data-on-host]
  cusolverSpScsrlsvchol(handle, 4, 4, shape, filled(4), onDevice, onDevice, filled(4), 0, 0, x, &singular);
  // CHECK: :[[@LINE-1]]:94: warning: 'x' points to host memory, but 'cusolverSpScsrlsvchol' dereferences it on the GPU [cuda-host-data-in-kernel]
}
