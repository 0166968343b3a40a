// REQUIRES: cufft
// RUN: not %thrust-tidy --checks=-cuda-memory-leak %s -- -std=c++17 | %check-messages
#include "Inputs/buffers.h"
#include <cufft.h>
#include <curand.h>

float seen;

void halfSpectrum() {
  cufftHandle forward, back;
  cufftPlan1d(&forward, 64, CUFFT_R2C, 4);
  cufftPlan2d(&back, 4, 64, CUFFT_C2R);
  cufftExecR2C(forward, filled(256), filled<cufftComplex>(4 * 33));
  cufftExecC2R(back, filled<cufftComplex>(4 * 33), filled(256));
  cufftExecR2C(forward, filled(256), filled<cufftComplex>(4 * 32));
  // CHECK: :[[@LINE-1]]:38: warning: 'cufftExecR2C' writes 1056 bytes of a buffer of 1024 [cuda-out-of-bounds]
  // CHECK: :[[@LINE-6]]:3: note: its length is set here
}

void anyLength(int n, cufftType type, cufftHandle given) {
  cufftHandle plan, unsure;
  size_t work;
  cufftCreate(&plan);
  cufftMakePlan1d(plan, n, CUFFT_C2C, 2, &work);
  cufftComplex *two = filled<cufftComplex>(2 * n);
  cufftExecC2C(plan, two, two, CUFFT_FORWARD);
  cufftExecC2C(plan, two, filled<cufftComplex>(n), CUFFT_FORWARD);
  // CHECK: :[[@LINE-1]]:27: warning: with count = 1000, 'cufftExecC2C' writes 16000 bytes of a buffer of 8000 [cuda-out-of-bounds]
  cufftExecC2C(given, two, filled<cufftComplex>(1), CUFFT_FORWARD);
  cufftPlan1d(&unsure, 64, type, 1);
  cufftExecR2C(unsure, filled(64), filled<cufftComplex>(33));
}

void many() {
  int lengths[] = {4, 8}, length = 8;
  cufftHandle packed, columns;
  cufftPlanMany(&packed, 2, lengths, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 3);
  cufftPlanMany(&columns, 1, &length, &length, 12, 1, &length, 12, 1, CUFFT_C2C, 12);
  cufftComplex *all = filled<cufftComplex>(96);
  cufftExecC2C(packed, all, all, CUFFT_FORWARD);
  cufftExecC2C(columns, all, all, CUFFT_FORWARD);
  cufftExecC2C(packed, all + 1, all, CUFFT_FORWARD);
  // CHECK: :[[@LINE-1]]:24: warning: 'cufftExecC2C' reads 768 bytes from byte 8 of a buffer of 768 [cuda-out-of-bounds]
  cufftExecC2C(columns, all + 1, all, CUFFT_FORWARD);
  // CHECK: :[[@LINE-1]]:25: warning: 'cufftExecC2C' reads 768 bytes from byte 8 of a buffer of 768 [cuda-out-of-bounds]
}

void streamOfThePlan() {
  cufftHandle plan;
  cufftComplex host[8], *data = managed<cufftComplex>(8);
  cudaStream_t side = sideStream();
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  cufftSetStream(plan, side);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaStreamSynchronize(side);
  seen = data[7].x;
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  seen = data[7].x;
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'data[7].x' while 'cufftExecC2C' may still write it [cuda-missing-sync]
  cufftExecC2C(plan, data, host, CUFFT_FORWARD);
  // CHECK: :[[@LINE-1]]:28: warning: 'host' points to host memory, but 'cufftExecC2C' dereferences it on the GPU [cuda-host-data-in-kernel]
}

void generators() {
  curandGenerator_t onDevice, onHost;
  curandCreateGenerator(&onDevice, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGeneratorHost(&onHost, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(onDevice, 1);
  float host[8], *device = filled(8), *shared = managed(8);
  curandGenerateUniform(onHost, host, 8);
  curandGenerateUniform(onDevice, device, 8);
  curandGenerateUniform(onDevice, host, 8);
  // CHECK: :[[@LINE-1]]:35: warning: 'host' points to host memory, but 'curandGenerateUniform' dereferences it on the GPU [cuda-host-data-in-kernel]
  curandGenerateUniform(onHost, device, 8);
  // CHECK: :[[@LINE-1]]:33: warning: 'device' points to device memory, but 'curandGenerateUniform' dereferences it on the host [cuda-device-data-on-host]
  curandGenerateNormal(onDevice, device, 32, 0, 1);
  // CHECK: :[[@LINE-1]]:34: warning: 'curandGenerateNormal' writes 128 bytes of a buffer of 32 [cuda-out-of-bounds]
  curandGenerateUniform(onHost, shared, 8);
  seen = shared[0];
  curandGenerateUniform(onDevice, shared, 8);
  seen = shared[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'shared[0]' while 'curandGenerateUniform' on the default stream may still write it [cuda-missing-sync]
}
