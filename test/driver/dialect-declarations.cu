// Clang makes some checks only in a file with no error, so this one has none.
// RUN: %thrust-tidy %s -- 2>&1 | FileCheck %s
// CHECK: 0 findings in 1 file{{$}}

// nvcc includes these headers by itself, and declares more than Clang does.
bool implicitHeaders(float x) { return isfinite(x) && printf("%ld", time(nullptr)) && umin(1, 2); }
__device__ void cacheHints(float *p) { __stcs(p, __ldlu(p) + __ldca(p) + __tanhf(*p)); }

#if CUDART_VERSION >= 12080
__device__ int scopedAtomics(int *p) {
  __nv_atomic_or(p, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  return __nv_atomic_load_n(p, __NV_ATOMIC_RELAXED);
}
#endif
