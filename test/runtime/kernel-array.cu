// RUN: rm -rf %t && split-file %s %t
// RUN: %clang-tidy %t/main.cu -- -std=c++17 -I %runtime
// RUN: %run-on-gpu %t -I %runtime
//--- main.cu
#include <thrust_tidy/kernel_array.h>

#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/universal_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class From, class To> constexpr bool converts = std::is_convertible<From, KernelArray<To>>::value;
template <class T, class = void> constexpr bool viewable = false;
template <class T> constexpr bool viewable<T, decltype(void(convertToKernel(std::declval<T>())._size))> = true;
struct Base { int a; };
struct Derived : Base { int b; };

static_assert(std::is_trivially_copyable<KernelArray<int>>::value);
static_assert(std::is_unsigned<decltype(KernelArray<int>::_size)>::value);
static_assert(converts<Ints &, int> && converts<Ints &, const int> && converts<const Ints &, const int>);
static_assert(converts<thrust::universal_vector<int> &, int> && converts<KernelArray<int>, const int>);
static_assert(!converts<const Ints &, int> && !converts<KernelArray<const int>, int>, "const stays");
static_assert(!converts<Ints, const int> && !converts<const Ints, const int>, "a temporary would dangle");
static_assert(viewable<Ints &> && viewable<const Ints &> && !viewable<Ints> && !viewable<const Ints>);
static_assert(!converts<std::vector<int> &, int> && !converts<thrust::host_vector<int> &, int>, "host memory");
static_assert(!converts<Ints &, float> && !converts<thrust::device_vector<Derived> &, Base>, "other elements");

template <class T> __global__ void total(KernelArray<const T> in, KernelArray<int> out) {
  out[0] = in.empty() ? -1 : in.front() * in.back();
  for (T value : in) out._array[1] += value;
}

int main() {
  const Ints three(3, 4);
  Ints none, out(2);
  total<<<1, 1>>>(convertToKernel(three), out);
  std::printf("%d %d\n", int(out[0]), int(out[1]));
  total<<<1, 1>>>(convertToKernel(none).as_const(), out);
  std::printf("%d %d\n", int(out[0]), int(out[1]));
}
//--- output.txt
16 12
-1 12
