// A stand-in with the names and shapes of PyTorch. test/libraries runs the same tests with the real headers.
#pragma once
#include <cstdint>
#include <initializer_list>
#include <string>

namespace c10 {
enum class DeviceType : int8_t { CPU, CUDA };
enum class ScalarType : int8_t { Int, Float, Double };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
constexpr ScalarType kFloat = ScalarType::Float;
struct Device {
  DeviceType kind;
  Device(DeviceType, int8_t index = -1);
  Device(const std::string &);
  DeviceType type() const;
  bool is_cuda() const;
  bool is_cpu() const;
  bool operator==(const Device &) const;
};
struct TensorOptions {
  Device place;
  TensorOptions();
  TensorOptions(ScalarType);
  TensorOptions(DeviceType);
  TensorOptions(Device);
  template <typename... Args> TensorOptions device(Args &&...) const;
  TensorOptions dtype(ScalarType) const;
  TensorOptions pinned_memory(bool) const;
};
TensorOptions dtype(ScalarType);
TensorOptions device(Device);
struct IntArrayRef {
  IntArrayRef(const int64_t &);
  IntArrayRef(const std::initializer_list<int64_t> &);
};
[[noreturn]] void fail();
} // namespace c10

namespace at {
using namespace c10;
template <typename T, int N> struct TensorAccessor {
  T *elements;
  __attribute__((host, device)) TensorAccessor<T, N - 1> operator[](int64_t);
};
template <typename T> struct TensorAccessor<T, 1> {
  T *elements;
  __attribute__((host, device)) T &operator[](int64_t);
};
template <typename T, int N> struct GenericPackedTensorAccessor : TensorAccessor<T, N> {};
template <typename T, int N> using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N>;
struct Tensor {
  Tensor();
  Tensor(const Tensor &);
  Tensor &operator=(const Tensor &) &;
  ~Tensor();
  template <typename T> T *data_ptr() const;
  template <typename T, int N> TensorAccessor<T, N> accessor() const;
  template <typename T, int N> PackedTensorAccessor32<T, N> packed_accessor32() const;
  bool is_cuda() const;
  bool is_contiguous() const;
  bool is_pinned() const;
  Device device() const;
  TensorOptions options() const;
  ScalarType scalar_type() const;
  int64_t numel() const;
  int64_t size(int64_t) const;
  Tensor cpu() const;
  Tensor cuda() const;
  Tensor contiguous() const;
  Tensor clone() const;
  Tensor sum() const;
  Tensor to(TensorOptions) const;
  const Tensor &resize_(IntArrayRef) const;
};
Tensor zeros(IntArrayRef, TensorOptions = {});
Tensor empty(IntArrayRef, TensorOptions = {});
Tensor empty_like(const Tensor &, TensorOptions = {});
Tensor from_blob(void *, IntArrayRef, const TensorOptions & = {});
} // namespace at

namespace torch {
using namespace at;
}

#define TORCH_CHECK(holds, ...)                                                                                        \
  if (__builtin_expect(static_cast<bool>(!(holds)), 0)) {                                                              \
    ::c10::fail();                                                                                                     \
  }
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                                                                    \
  [&] {                                                                                                                \
    if (type == at::ScalarType::Float) {                                                                               \
      using scalar_t = float;                                                                                          \
      return __VA_ARGS__();                                                                                            \
    }                                                                                                                  \
    using scalar_t = double;                                                                                           \
    return __VA_ARGS__();                                                                                              \
  }()
