// REQUIRES: cublas, cufft
// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <memory>
#include <vector>

void lost(float *x, float alpha) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  // CHECK: :[[@LINE-1]]:3: warning: the handle in 'handle' is never released, and is lost when the function returns [cuda-memory-leak]
  cublasSscal(handle, 8, &alpha, x, 1);
}

void planInEachTurn(cufftComplex *data) {
  cufftHandle plan;
  for (int n = 2; n < 64; n *= 2) {
    cufftPlan1d(&plan, n, CUFFT_C2C, 1);
    // CHECK: :[[@LINE-1]]:5: warning: the handle in 'plan' is lost in each turn of the loop [cuda-memory-leak]
    cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  }
  cufftDestroy(plan);
}

void plansInAVector(int count) {
  std::vector<cufftHandle> plans(count), more;
  for (int i = 0; i < count; ++i)
    cufftPlan1d(&plans[i], 8, CUFFT_C2C, 1);
  for (auto plan : plans)
    cufftDestroy(plan);
  for (int i = 0; i < count; ++i) {
    cufftHandle plan;
    cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
    more.push_back(plan);
  }
  for (auto plan : more)
    cufftDestroy(plan);
}

int planAsANumber() {
  int plan;
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  return plan;
}

void owned() {
  cublasHandle_t first, second;
  cublasCreate(&first);
  cublasCreate(&second);
  std::shared_ptr<cublasContext> shared(first, cublasDestroy);
  std::unique_ptr<cublasContext, decltype(&cublasDestroy)> unique(second, cublasDestroy);
}

void endedWithItsContext(CUcontext context) {
  CUstream stream;
  cuStreamCreate(&stream, 0);
  cuCtxDestroy(context);
}
