// What nvcc gives every CUDA source and Clang does not. It is included before
// the source, which is only parsed: declarations need no definitions.

#pragma once
#pragma clang system_header

// Clang's wrapper would bring all of cuda.h, of which it needs the version and
// the integer types.
#if __has_include(<bits/stdint-uintn.h>)
#include <bits/stdint-intn.h>
#include <bits/stdint-uintn.h>
#else
#include <stdint.h>
#endif
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
#define CUDA_VERSION __THRUST_TIDY_CUDA_VERSION
#define __cuda_cuda_h__
#include <__clang_cuda_runtime_wrapper.h>
#undef __cuda_cuda_h__

// CCCL decides once which compiler it is under, and must decide on Clang. It
// refuses old standards, which a source that does without it may still use.
#if __has_include(<cuda/std/version>) &&                                       \
    __cplusplus >= (CUDA_VERSION >= 13000 ? 201703L : 201103L)
#include <cuda/std/version>
#endif

#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

#undef __CUDACC__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (__THRUST_TIDY_CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (__THRUST_TIDY_CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__

// Under Clang, CCCL counts on CUDA_VERSION. These versions can do without.
#if !__has_include(<cuda/std/version>)
#undef CUDA_VERSION
#elif CCCL_VERSION >= 3000000 && CCCL_VERSION < 3003000
#undef CUDA_VERSION
#undef _CCCL_CUDACC
#define _CCCL_CUDACC() (__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__)
#endif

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

#define THRUST_TIDY_NAMED_MIN_MAX(Prefix, T)                                   \
  __host__ T Prefix##min(T, T);                                                \
  __host__ T Prefix##max(T, T);
THRUST_TIDY_NAMED_MIN_MAX(u, unsigned)
THRUST_TIDY_NAMED_MIN_MAX(ll, long long)
THRUST_TIDY_NAMED_MIN_MAX(ull, unsigned long long)
#undef THRUST_TIDY_NAMED_MIN_MAX

// Templates yield to the overloads that some versions of Clang have.
#define THRUST_TIDY_LOAD(Name) template <class T> __device__ T Name(const T *);
#define THRUST_TIDY_STORE(Name)                                                \
  template <class T, class U> __device__ void Name(T *, U);
THRUST_TIDY_LOAD(__ldca)
THRUST_TIDY_LOAD(__ldcg)
THRUST_TIDY_LOAD(__ldcs)
THRUST_TIDY_LOAD(__ldcv)
THRUST_TIDY_LOAD(__ldlu)
THRUST_TIDY_STORE(__stcg)
THRUST_TIDY_STORE(__stcs)
THRUST_TIDY_STORE(__stwb)
THRUST_TIDY_STORE(__stwt)
#undef THRUST_TIDY_LOAD
#undef THRUST_TIDY_STORE

#if __THRUST_TIDY_CUDA_VERSION >= 12080
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
// A template that is only declared cannot take a value of an unnamed type.
enum __ThrustTidyOrder {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __ThrustTidyScope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define THRUST_TIDY_ATOMIC(Result, Name)                                       \
  template <class T, class... Rest>                                            \
  __device__ Result __nv_atomic_##Name(T *, Rest...);
#define THRUST_TIDY_UPDATE(Name)                                               \
  THRUST_TIDY_ATOMIC(void, Name) THRUST_TIDY_ATOMIC(T, fetch_##Name)
THRUST_TIDY_UPDATE(add)
THRUST_TIDY_UPDATE(sub)
THRUST_TIDY_UPDATE(min)
THRUST_TIDY_UPDATE(max)
THRUST_TIDY_UPDATE(and)
THRUST_TIDY_UPDATE(or)
THRUST_TIDY_UPDATE(xor)
THRUST_TIDY_ATOMIC(void, load)
THRUST_TIDY_ATOMIC(T, load_n)
THRUST_TIDY_ATOMIC(void, store)
THRUST_TIDY_ATOMIC(void, store_n)
THRUST_TIDY_ATOMIC(void, exchange)
THRUST_TIDY_ATOMIC(T, exchange_n)
THRUST_TIDY_ATOMIC(bool, compare_exchange)
THRUST_TIDY_ATOMIC(bool, compare_exchange_n)
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);
#undef THRUST_TIDY_UPDATE
#undef THRUST_TIDY_ATOMIC
#endif

template <class = void> __device__ float __tanhf(float);

#define THRUST_TIDY_PAIRWISE(Rounding)                                         \
  template <class = void> __device__ float2 __fadd2##Rounding(float2, float2); \
  template <class = void> __device__ float2 __fmul2##Rounding(float2, float2); \
  template <class = void>                                                      \
  __device__ float2 __ffma2##Rounding(float2, float2, float2);
THRUST_TIDY_PAIRWISE(_rd)
THRUST_TIDY_PAIRWISE(_rn)
THRUST_TIDY_PAIRWISE(_ru)
THRUST_TIDY_PAIRWISE(_rz)
#undef THRUST_TIDY_PAIRWISE

#define __THRUST_TIDY_IN_SOURCE
