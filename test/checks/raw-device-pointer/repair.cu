// RUN: %repair
// RUN: %repair --clang-tidy
//--- main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/pair.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/sort.h>

template <typename T> T *upload(std::initializer_list<T> values) {
  void *memory;
  cudaMalloc(&memory, values.size() * sizeof(T));
  cudaMemcpy(memory, values.begin(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return static_cast<T *>(memory);
}

void show(const char *label, const int *device, long n) {
  int host[8];
  thrust::copy(device, device + n, host);
  std::printf("%s", label);
  for (long i = 0; i < n; ++i)
    std::printf(" %d", host[i]);
  std::printf("\n");
}

template <typename K, typename V> long sumRuns(K *keys, K *keysEnd, V *values, K *runKeys, V *runSums) {
  return thrust::reduce_by_key(keys, keysEnd, values, runKeys, runSums).first - runKeys;
}

void resultIsAPair() {
  int *keys = upload({1, 3, 3, 3, 2, 2, 1}), *values = upload({9, 8, 7, 6, 5, 4, 3});
  int *runKeys = upload({0, 0, 0, 0}), *runSums = upload({0, 0, 0, 0});
  const long runs = sumRuns(keys, keys + 7, values, runKeys, runSums);
  show("keys", runKeys, runs);
  show("values", runSums, runs);
}

void pairIsStored() {
  int *d = upload({4, 9, 1});
  thrust::pair<int *, int *> range = thrust::minmax_element(d, d + 3);
  std::printf("from %d to %d, at %ld\n", *range.first, *range.second, range.first - d);
}

void resultIsAPointer() {
  int *d = upload({5, 0, 6, 0});
  int *end = thrust::remove(d, d + 4, 0);
  show("kept", d, end - d);
}

struct Body {
  int id;
  float mass;
  __host__ __device__ bool operator<(const Body &other) const { return mass < other.mass; }
};
void resultIsDereferenced() {
  int *d = upload({4, 9, 1});
  std::printf("largest %d\n", *thrust::max_element(d, d + 3));
  Body *bodies = upload<Body>({{1, 2.f}, {2, 1.f}});
  std::printf("lightest %d\n", thrust::min_element(bodies, bodies + 2)->id);
}

void fancyIterator() {
  int *keys = upload({2, 1}), *a = upload({20, 10}), *b = upload({200, 100});
  thrust::sort_by_key(keys, keys + 2, thrust::make_zip_iterator(a, b));
  show("zipped", b, 2);
}

int main() {
  resultIsAPair();
  pairIsStored();
  resultIsAPointer();
  resultIsDereferenced();
  fancyIterator();
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/pair.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/sort.h>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>

template <typename T> T *upload(std::initializer_list<T> values) {
  void *memory;
  cudaMalloc(&memory, values.size() * sizeof(T));
  cudaMemcpy(memory, values.begin(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return static_cast<T *>(memory);
}

void show(const char *label, const int *device, long n) {
  int host[8];
  thrust::copy(thrust::device_pointer_cast(device), thrust::device_pointer_cast(device + n), host);
  std::printf("%s", label);
  for (long i = 0; i < n; ++i)
    std::printf(" %d", host[i]);
  std::printf("\n");
}

template <typename K, typename V> long sumRuns(K *keys, K *keysEnd, V *values, K *runKeys, V *runSums) {
  return thrust::raw_pointer_cast(thrust::reduce_by_key(thrust::device_pointer_cast(keys), thrust::device_pointer_cast(keysEnd), thrust::device_pointer_cast(values), thrust::device_pointer_cast(runKeys), thrust::device_pointer_cast(runSums)).first) - runKeys;
}

void resultIsAPair() {
  int *keys = upload({1, 3, 3, 3, 2, 2, 1}), *values = upload({9, 8, 7, 6, 5, 4, 3});
  int *runKeys = upload({0, 0, 0, 0}), *runSums = upload({0, 0, 0, 0});
  const long runs = sumRuns(keys, keys + 7, values, runKeys, runSums);
  show("keys", runKeys, runs);
  show("values", runSums, runs);
}

void pairIsStored() {
  int *d = upload({4, 9, 1});
  thrust::pair<int *, int *> range = thrust::minmax_element(thrust::device, d, d + 3);
  std::printf("from %d to %d, at %ld\n", static_cast<int>(*thrust::device_pointer_cast(range.first)), static_cast<int>(*thrust::device_pointer_cast(range.second)), range.first - d);
}

void resultIsAPointer() {
  int *d = upload({5, 0, 6, 0});
  int *end = thrust::raw_pointer_cast(thrust::remove(thrust::device_pointer_cast(d), thrust::device_pointer_cast(d + 4), 0));
  show("kept", d, end - d);
}

struct Body {
  int id;
  float mass;
  __host__ __device__ bool operator<(const Body &other) const { return mass < other.mass; }
};
void resultIsDereferenced() {
  int *d = upload({4, 9, 1});
  std::printf("largest %d\n", static_cast<int>(*thrust::max_element(thrust::device_pointer_cast(d), thrust::device_pointer_cast(d + 3))));
  Body *bodies = upload<Body>({{1, 2.f}, {2, 1.f}});
  std::printf("lightest %d\n", static_cast<Body>(*thrust::min_element(thrust::device_pointer_cast(bodies), thrust::device_pointer_cast(bodies + 2))).id);
}

void fancyIterator() {
  int *keys = upload({2, 1}), *a = upload({20, 10}), *b = upload({200, 100});
  thrust::sort_by_key(thrust::device, keys, keys + 2, thrust::make_zip_iterator(a, b));
  show("zipped", b, 2);
}

int main() {
  resultIsAPair();
  pairIsStored();
  resultIsAPointer();
  resultIsDereferenced();
  fancyIterator();
}
//--- output.txt
keys 1 3 2 1
values 9 21 9 3
from 1 to 9, at 2
kept 5 6
largest 9
lightest 2
zipped 100 200
