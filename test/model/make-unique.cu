// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
// RUN: not %thrust-tidy --no-cache %s -- -std=c++17 | %check-messages
// Only std::make_unique calls this constructor, so its body cannot be skipped.
#include <memory>

template <class T> struct Buffer {
  T *data;
  explicit Buffer(int count) { cudaMalloc(&data, count * sizeof(T)); }
  ~Buffer() { cudaFree(data); }
};

int first() { return *std::make_unique<Buffer<int>>(3)->data; }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuda-device-data-on-host]
