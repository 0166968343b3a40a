// Correct code, which must have no finding.
// REQUIRES: torch
// RUN: %thrust-tidy %s -- -std=c++17 -isystem %torch/include -isystem %torch/include/torch/csrc/api/include
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/types.h>

#define CURRENT at::cuda::getCurrentCUDAStream()
float seen;

__global__ void clear(float *values, int64_t n) {
  if (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    values[i] = 0;
}
__global__ void clearFours(float4 *values, int64_t n) {
  if (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    values[i] = {};
}
static void onGpu(const torch::Tensor &x) { clear<<<1, 8, 0, CURRENT>>>(x.data_ptr<float>(), x.numel()); }

void scalarMeetsGpu(torch::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  onGpu(torch::tensor(2.0f) * x);
  onGpu(torch::ones({8}).to(x));
  onGpu(torch::ones({8}).type_as(x));
  onGpu(torch::ones({8}).to(x.device(), torch::kFloat));
  onGpu(x.new_zeros({8}, torch::kFloat));
  onGpu(torch::zeros_like(x, torch::dtype(torch::kFloat)));
  onGpu(torch::zeros_like(x.cpu(), x.options()));
  onGpu(torch::zeros({8}, x.type()));
  onGpu(torch::zeros({8}, torch::Device("cuda:0")));
  onGpu(torch::zeros({8}, at::device({torch::kCUDA, 0})));
  onGpu(torch::zeros({8}).pin_memory());
}

void optionsChange(torch::Tensor x, bool useGpu) {
  torch::TensorOptions options;
  options = options.device(torch::kCUDA);
  onGpu(torch::zeros({8}, options));
  auto kept = torch::dtype(torch::kFloat);
  onGpu(x.cuda().to(kept));
  torch::Device device(torch::kCPU);
  if (useGpu)
    device = torch::Device(torch::kCUDA);
  auto either = torch::zeros({8}, device);
  if (useGpu)
    onGpu(either);
  else
    seen = *either.data_ptr<float>();
}

void broughtBack(torch::Tensor x, std::vector<torch::Tensor> &all) {
  TORCH_CHECK(x.is_cuda());
  auto host = torch::empty_like(x, torch::device(torch::kCPU));
  host.copy_(x);
  seen = *host.data_ptr<float>();
  x = x.to(torch::kCPU);
  seen = *x.data_ptr<float>();
  auto moved = torch::zeros({8}), other = moved.cuda();
  std::swap(moved, other);
  onGpu(moved);
  all.push_back(other);
  all[0] = all[0].cuda();
  onGpu(all[0]);
  auto a = torch::zeros({8}), b = a;
  std::tie(a, b) = std::make_tuple(a.cuda(), b.cuda());
  onGpu(a);
}

static void dispatch(const torch::Tensor &x) {
  switch (x.device().type()) {
  case torch::kCUDA:
    return onGpu(x);
  default:
    seen = *x.data_ptr<float>();
  }
}
static void byIndex(const torch::Tensor &x) {
  if (x.get_device() >= 0)
    onGpu(x);
}
static void onlyIfOnGpu(const torch::Tensor &x) {
  if (!x.is_cuda())
    return;
  onGpu(x);
}
void dispatched() {
  dispatch(torch::zeros({8}));
  dispatch(torch::zeros({8}).cuda());
  byIndex(torch::zeros({8}));
  onlyIfOnGpu(torch::zeros({8}));
}

void shapes(torch::Tensor x) {
  TORCH_CHECK(x.numel() % 4 == 0);
  clearFours<<<(x.numel() / 4 + 255) / 256, 256, 0, CURRENT>>>((float4 *)x.data_ptr<float>(), (x.numel() + 3) / 4);
  auto table = torch::empty({x.size(0), 8}, x.options());
  auto row = table[0], wide = table.repeat({1, 2}), flat = table.view({-1});
  cudaMemsetAsync(wide.data_ptr<float>(), 0, x.size(0) * 16 * sizeof(float), CURRENT);
  cudaMemsetAsync(flat.data_ptr<float>(), 0, flat.size(0) * sizeof(float), CURRENT);
  cudaMemsetAsync(row.data_ptr<float>(), 0, 8 * sizeof(float), CURRENT);
  float *inside = table[1].data_ptr<float>(), *same = table.contiguous().data_ptr<float>();
  clear<<<1, 8, 0, CURRENT>>>(inside, 8);
  clear<<<1, 8, 0, CURRENT>>>(same, 8);
}

void ownStream(torch::Tensor x) {
  c10::cuda::CUDAStreamGuard guard(c10::cuda::getDefaultCUDAStream());
  clear<<<1, 8>>>(x.data_ptr<float>(), x.numel());
}
