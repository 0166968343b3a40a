// RUN: not %thrust-tidy %s -- -std=c++17 -isystem %S/Inputs/torch | %check-messages
#include <c10/cuda/CUDAStream.h>
#include <torch/types.h>

#define CURRENT at::cuda::getCurrentCUDAStream()
float seen;

template <typename T> __global__ void clear(T *values, int n) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    values[i] = 0;
}
__global__ void unguarded(float *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:44: warning: with n = 1000, thread 232 of block 3 writes 'values[blockIdx.x * blockDim.x + threadIdx.x]', which is element 1000 of a buffer with room for 1000 [cuda-out-of-bounds]
__global__ void clearRows(torch::PackedTensorAccessor32<float, 2> cells) { cells[blockIdx.x][threadIdx.x] = 0; }

void options() {
  auto plain = torch::zeros({8}), typed = torch::zeros({8}, torch::kFloat);
  auto onGpu = torch::TensorOptions().device(torch::kCUDA).dtype(torch::kFloat);
  auto first = torch::zeros({8}, onGpu), second = torch::zeros(8, torch::device(torch::kCUDA));
  seen = plain.data_ptr<float>()[0];
  clear<<<1, 8, 0, CURRENT>>>(first.data_ptr<float>(), 8);
  clear<<<1, 8, 0, CURRENT>>>(plain.data_ptr<float>(), 8);
  // CHECK: :[[@LINE-1]]:31: warning: 'plain.data_ptr<float>()' points to host memory, but kernel 'clear' dereferences it on the GPU [cuda-host-data-in-kernel]
  clear<<<1, 8, 0, CURRENT>>>(typed.data_ptr<float>(), 8);
  // CHECK: :[[@LINE-1]]:31: warning: 'typed.data_ptr<float>()' points to host memory, but kernel 'clear' dereferences it on the GPU [cuda-host-data-in-kernel]
  seen = first.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'first.data_ptr<float>()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  seen = second.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'second.data_ptr<float>()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}

void moved(torch::Tensor x) {
  auto there = x.cuda(), back = there.cpu(), again = back.to(torch::kCUDA), cast = again.to(torch::kFloat);
  seen = back.accessor<float, 2>()[0][0];
  seen = x.data_ptr<float>()[0];
  clearRows<<<1, 8, 0, CURRENT>>>(there.packed_accessor32<float, 2>());
  clearRows<<<1, 8, 0, CURRENT>>>(back.packed_accessor32<float, 2>());
  // CHECK: :[[@LINE-1]]:35: warning: 'back.packed_accessor32<float, 2>()' leads to host memory, but kernel 'clearRows' dereferences it on the GPU [cuda-host-data-in-kernel]
  seen = cast.accessor<float, 2>()[0][0];
  // CHECK: :[[@LINE-1]]:10: warning: 'cast.accessor<float, 2>()[0][0]' refers to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  there = there.cpu();
  seen = there.data_ptr<float>()[0];
}

static float total(const torch::Tensor &x) {
  auto sum = torch::empty_like(x).sum();
  return *sum.data_ptr<float>();
  // CHECK: :[[@LINE-1]]:10: warning: 'sum.data_ptr<float>()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
}
void checked(const torch::Tensor &x, torch::Tensor y, torch::Tensor z) {
  TORCH_CHECK(x.is_cuda() && y.device().type() == torch::kCUDA, "not on the GPU");
  TORCH_CHECK(!z.device().is_cuda());
  seen = total(x);
  seen = *torch::zeros({8}, y.options()).data_ptr<float>();
  // CHECK: :[[@LINE-1]]:10: warning: 'torch::zeros({8}, y.options()).data_ptr<float>()' points to device memory, but is dereferenced on the host [cuda-device-data-on-host]
  clear<<<1, 8, 0, CURRENT>>>(z.data_ptr<float>(), 8);
  // CHECK: :[[@LINE-1]]:31: warning: 'z.data_ptr<float>()' points to host memory, but kernel 'clear' dereferences it on the GPU [cuda-host-data-in-kernel]
}

static void eitherSide(torch::Tensor x) {
  if (x.is_cuda())
    clear<<<1, 8, 0, CURRENT>>>(x.data_ptr<float>(), 8);
  else
    x.data_ptr<float>()[0] = 0;
}
void notKnown(torch::Tensor x, torch::TensorOptions given, float *raw) {
  eitherSide(x.cpu());
  eitherSide(x.cuda());
  TORCH_CHECK(x.is_cuda() || x.numel() == 0);
  seen = x.data_ptr<float>()[0];
  clear<<<1, 8, 0, CURRENT>>>(torch::zeros({8}, given).data_ptr<float>(), 8);
  clear<<<1, 8, 0, CURRENT>>>(torch::from_blob(raw, {8}).data_ptr<float>(), 8);
}

void pinned() {
  auto staged = torch::zeros({8}, torch::TensorOptions().pinned_memory(true).device(torch::kCPU));
  clear<<<1, 8, 0, CURRENT>>>(staged.data_ptr<float>(), 8);
}

void dispatched(torch::Tensor x) {
  auto out = torch::zeros({x.numel()});
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "clear", [&] {
    clear<<<1, 8, 0, CURRENT>>>(x.data_ptr<scalar_t>(), x.numel());
    clear<<<1, 8, 0, CURRENT>>>(out.data_ptr<scalar_t>(), x.numel());
    // CHECK: :[[@LINE-1]]:33: warning: 'out.data_ptr<scalar_t>()' points to host memory, but kernel 'clear' dereferences it on the GPU [cuda-host-data-in-kernel]
  });
}

void temporaries(torch::Tensor x, torch::Tensor packed) {
  TORCH_CHECK(packed.is_contiguous());
  auto kept = x.contiguous();
  float *fine = kept.data_ptr<float>(), *same = packed.contiguous().data_ptr<float>();
  float *gone = x.contiguous().data_ptr<float>(), *copy = x.cpu().data_ptr<float>();
  clear<<<1, 8, 0, CURRENT>>>(x.contiguous().data_ptr<float>(), 8);
  clear<<<1, 8, 0, CURRENT>>>(fine, 8);
  clear<<<1, 8, 0, CURRENT>>>(same, 8);
  clear<<<1, 8, 0, CURRENT>>>(gone, 8);
  // CHECK: :[[@LINE-1]]:31: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
  seen = copy[0];
  // CHECK: :[[@LINE-1]]:10: warning: host memory is used after its owner was destroyed [cuda-dangling-pointer]
}

void sizes(torch::Tensor x) {
  const int n = x.numel();
  clear<<<(n + 255) / 256, 256, 0, CURRENT>>>(torch::empty_like(x).data_ptr<float>(), n);
  unguarded<<<(n + 255) / 256, 256, 0, CURRENT>>>(x.data_ptr<float>());
  auto rows = torch::empty({x.size(0), 3}, x.options());
  cudaMemsetAsync(rows.data_ptr<float>(), 0, x.size(0) * 3 * sizeof(float), CURRENT);
  cudaMemsetAsync(rows.data_ptr<float>(), 0, x.size(0) * 4 * sizeof(float), CURRENT);
  // CHECK: :[[@LINE-1]]:3: warning: with x.size(0) = 1000, 'cudaMemsetAsync' writes 16000 bytes of a buffer of 12000 [cuda-out-of-bounds]
}

static void launch(float *values, cudaStream_t stream = 0) {
  clear<<<1, 8, 0, stream>>>(values, 8);
  // CHECK: :[[@LINE-1]]:3: warning: 'clear' on the default stream uses a tensor, whose other work is on PyTorch's current stream [cuda-stream-race]
}
void defaultStream(torch::Tensor x, float *own) {
  clear<<<1, 8>>>(own, 8);
  clear<<<1, 8>>>(x.data_ptr<float>(), 8);
  // CHECK: :[[@LINE-1]]:3: warning: 'clear' on the default stream uses a tensor, whose other work is on PyTorch's current stream [cuda-stream-race]
  clearRows<<<1, 8>>>(x.packed_accessor32<float, 2>());
  // CHECK: :[[@LINE-1]]:3: warning: 'clearRows' on the default stream uses a tensor, whose other work is on PyTorch's current stream [cuda-stream-race]
  cudaMemsetAsync(x.data_ptr<float>(), 0, sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' on the default stream uses a tensor, whose other work is on PyTorch's current stream [cuda-stream-race]
  launch(x.data_ptr<float>());
}

void waitsFirst(torch::Tensor x) {
  CURRENT.synchronize();
  clear<<<1, 8>>>(x.data_ptr<float>(), 8);
  cudaDeviceSynchronize();
}

void upload(torch::Tensor x, float *own) {
  cudaMemcpy(own, x.data_ptr<float>(), sizeof(float), cudaMemcpyHostToDevice);
}
