// What nvcc gives every CUDA source and Clang does not. It is included before
// the source, which is only parsed: declarations need no definitions.

#pragma once
#pragma clang system_header

// CCCL decides once which compiler it is under, and must decide on Clang.
#if __has_include(<cuda/std/version>)
#include <cuda/std/version>
#endif

#undef __CUDACC__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0

// Clang's lambdas are ordinary classes, with none of the limits of nvcc's.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#define THRUST_TIDY_MIN_MAX(Result, A, B)                                      \
  __host__ Result min(A, B);                                                   \
  __host__ Result max(A, B);
#define THRUST_TIDY_MIN_MAX_FAMILY(Narrow, Wide)                               \
  THRUST_TIDY_MIN_MAX(Narrow, Narrow, Narrow)                                  \
  THRUST_TIDY_MIN_MAX(Wide, Wide, Wide)                                        \
  THRUST_TIDY_MIN_MAX(Wide, Narrow, Wide)                                      \
  THRUST_TIDY_MIN_MAX(Wide, Wide, Narrow)
THRUST_TIDY_MIN_MAX_FAMILY(int, unsigned)
THRUST_TIDY_MIN_MAX_FAMILY(long, unsigned long)
THRUST_TIDY_MIN_MAX_FAMILY(long long, unsigned long long)
THRUST_TIDY_MIN_MAX_FAMILY(float, double)
#undef THRUST_TIDY_MIN_MAX_FAMILY
#undef THRUST_TIDY_MIN_MAX
