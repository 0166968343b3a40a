#pragma once

namespace thrust {

template <typename T> struct device_ptr {
  T *get() const;
};
template <typename T> T *raw_pointer_cast(device_ptr<T>);
template <typename T> struct device_allocator {};

template <typename T, typename = device_allocator<T>> struct device_vector {
  using value_type = T;
  explicit device_vector(unsigned long);
  device_ptr<T> data();
  __host__ __device__ unsigned long size() const;
  __host__ __device__ T &operator[](unsigned long);
};

} // namespace thrust
