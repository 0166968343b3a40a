// KernelArray<T>: a view of a device vector's elements that a kernel or a
// functor can take by value. It owns nothing, so it is valid until the vector
// is resized or destroyed. From thrust-tidy; copy it freely.

#ifndef THRUST_TIDY_KERNEL_ARRAY_H
#define THRUST_TIDY_KERNEL_ARRAY_H

#include <cstddef>
#include <cuda_runtime.h>
#include <type_traits>
#include <utility>

namespace thrust_tidy {

template <class Element> struct KernelArray {
  using value_type = typename std::remove_cv<Element>::type;
  using size_type = std::size_t;
  using iterator = Element *;

  // Valid if an array of Other can be seen as an array of Element.
  template <class Other>
  using if_viewable = typename std::enable_if<
      std::is_convertible<Other (*)[], Element (*)[]>::value>::type;
  // Valid for vectors whose data() is a Thrust pointer; a host vector's is raw.
  template <class Vector>
  using element_of = typename std::remove_pointer<
      decltype(std::declval<Vector &>().data().get())>::type;

  Element *_array = nullptr;
  size_type _size = 0;

  KernelArray() = default;
  __host__ __device__ KernelArray(Element *array, size_type count)
      : _array(array), _size(count) {}
  template <class Other, class = if_viewable<Other>>
  __host__ __device__ KernelArray(KernelArray<Other> other)
      : _array(other._array), _size(other._size) {}
  template <class Vector, class = if_viewable<element_of<Vector>>>
  KernelArray(Vector &vector)
      : _array(vector.data().get()), _size(vector.size()) {}
  template <class Vector, class = element_of<Vector>>
  KernelArray(const Vector &&temporary) = delete;

  __host__ __device__ size_type size() const { return _size; }
  __host__ __device__ bool empty() const { return _size == 0; }
  __host__ __device__ Element *data() const { return _array; }
  __host__ __device__ Element *begin() const { return _array; }
  __host__ __device__ Element *end() const { return _array + _size; }
  __host__ __device__ const Element *cbegin() const { return begin(); }
  __host__ __device__ const Element *cend() const { return end(); }
  __host__ __device__ Element &front() const { return _array[0]; }
  __host__ __device__ Element &back() const { return _array[_size - 1]; }
  __host__ __device__ Element &operator[](size_type index) const {
    return _array[index];
  }
  __host__ __device__ KernelArray<const Element> as_const() const {
    return *this;
  }
};

// For templates, whose arguments are deduced without implicit conversions.
template <class Vector>
KernelArray<KernelArray<char>::element_of<Vector>>
convertToKernel(Vector &vector) {
  return vector;
}
template <class Vector> void convertToKernel(const Vector &&temporary) = delete;

} // namespace thrust_tidy

#ifndef THRUST_TIDY_NO_GLOBAL_NAMES
using thrust_tidy::convertToKernel;
using thrust_tidy::KernelArray;
#endif

#endif // THRUST_TIDY_KERNEL_ARRAY_H
