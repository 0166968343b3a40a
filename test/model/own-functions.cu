// RUN: not %thrust-tidy --checks=%careless %s --config='{CheckOptions: {MemoryFunctions: "pool::take(bytes) -> alloc-device; \
// RUN:   pool::give(free-device); Blob::gpu_data() -> device; launch(_, gpu-callable)"}}' -- -std=c++17 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --check-prefixes=OPTION,CHECK
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages

// RUN: not %thrust-tidy --checks=%careless %s --config='{CheckOptions: {MemoryFunctions: "take(gpu)"}}' -- -std=c++17 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID
// INVALID: the option 'MemoryFunctions' is invalid: 'gpu' is not a role
// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 -DMISTAKE 2>&1 | FileCheck %s --check-prefix=ANNOTATION
// ANNOTATION: the annotation is invalid: a result cannot be 'bytes'

namespace pool {
void *take(size_t bytes);
void give(void *memory);
} // namespace pool
struct Blob {
  const float *gpu_data() const;
  const float *cpu_data() const;
};
template <typename Body> void launch(int n, Body body);

void allocator() {
  int *counts = static_cast<int *>(pool::take(64));
  counts[0] = 0;
  // OPTION: :[[@LINE-1]]:3: warning: 'counts' points to device memory
  pool::give(new int);
  // OPTION: :[[@LINE-1]]:3: warning: 'pool::give' cannot release host memory
}

float accessor(const Blob &blob) { return blob.gpu_data()[0] + blob.cpu_data()[0]; }
// OPTION: :[[@LINE-1]]:43: warning: 'blob.gpu_data()' points to device memory
// OPTION: note: obtained from 'Blob::gpu_data' here

void launchWrapper() {
  int *host = new int[8];
  launch(8, [=] __device__(int i) { host[i] = i; });
  // OPTION: :[[@LINE-1]]:37: warning: a lambda that runs on the GPU captures 'host'
}

[[clang::annotate("thrust-tidy: (alloc-pinned, bytes)")]] void stage(void **out, size_t bytes);
void annotated() {
  void *p;
  stage(&p, 64);
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' cannot release pinned host memory
}

#ifdef MISTAKE
[[clang::annotate("thrust-tidy: () -> bytes")]] void *mistaken() { return nullptr; }
#endif
