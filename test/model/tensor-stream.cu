// RUN: %repair --compare-only --config='{ExtraArgs: [-isystem, %S/Inputs/torch]}'
//--- main.cu
#include <torch/types.h>

template <typename T> __global__ void twice(T *values) { values[0] *= 2; }

static void count(int *calls) { twice<<<1, 1, 0, 0>>>(calls); }

void forward(torch::Tensor x, int *calls) {
  count(calls);
  twice<<<1, 1, 0>>>(x.data_ptr<float>());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] { twice<<<1, 1>>>(x.data_ptr<scalar_t>()); });
}

void unrelated(int *calls) { twice<<<1, 1>>>(calls); }
//--- fixed/main.cu
#include <torch/types.h>
#include <c10/cuda/CUDAStream.h>

template <typename T> __global__ void twice(T *values) { values[0] *= 2; }

static void count(int *calls) { twice<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(calls); }

void forward(torch::Tensor x, int *calls) {
  count(calls);
  twice<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] { twice<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<scalar_t>()); });
}

void unrelated(int *calls) { twice<<<1, 1>>>(calls); }
