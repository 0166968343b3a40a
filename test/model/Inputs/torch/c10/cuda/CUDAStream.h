#pragma once
#include <cuda_runtime_api.h>
#include <torch/types.h>

namespace c10::cuda {
struct CUDAStream {
  operator cudaStream_t() const;
  void synchronize() const;
};
CUDAStream getCurrentCUDAStream();
} // namespace c10::cuda
