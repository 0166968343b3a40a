#include <cuda_runtime.h>

// Device memory that has been written.
template <typename T = float> T *filled(size_t count) {
  T *made;
  cudaMalloc(&made, count * sizeof(T));
  cudaMemset(made, 0, count * sizeof(T));
  return made;
}

template <typename T = float> T *managed(size_t count) {
  T *made;
  cudaMallocManaged(&made, count * sizeof(T));
  return made;
}

inline cudaStream_t sideStream() {
  cudaStream_t made;
  cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking);
  return made;
}
