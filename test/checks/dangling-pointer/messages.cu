// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <memory>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <vector>

__global__ void touch(float *p) { p[threadIdx.x] = 0; }

void copiesAfterFree(float *h) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  cudaFree(d);
  cudaMemcpy(h, d, 8 * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: device memory is used after it was freed [cuda-dangling-pointer]
  // CHECK: :[[@LINE-4]]:3: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-4]]:3: note: freed by 'cudaFree' here
}

static float *upload(const std::vector<float> &h) {
  thrust::device_vector<float> d(h.begin(), h.end());
  return thrust::raw_pointer_cast(d.data());
}
void returnsLocalStorage(const std::vector<float> &h) { touch<<<1, 8>>>(upload(h)); }
// CHECK: :[[@LINE-1]]:73: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
// CHECK: :[[@LINE-4]]:35: note: taken from a 'thrust::device_vector' here
// CHECK: :[[@LINE-3]]:73: note: in this call of 'upload'
// CHECK: :[[@LINE-6]]:43: note: 'd' is destroyed here
// CHECK: :[[@LINE-21]]:35: note: used here

void growsInBetween() {
  thrust::device_vector<float> v(8);
  float *raw = v.data().get();
  v.resize(1024);
  touch<<<1, 8>>>(raw);
  // CHECK: :[[@LINE-1]]:19: warning: device memory is used after its vector has moved [cuda-dangling-pointer]
  // CHECK: :[[@LINE-4]]:16: note: taken from a 'thrust::device_vector' here
  // CHECK: :[[@LINE-4]]:3: note: the elements move to new memory here
  // CHECK: :[[@LINE-31]]:35: note: used here
}

struct Image {
  explicit Image(int n) { cudaMalloc(&pixels, n * sizeof(float)); }
  ~Image() { cudaFree(pixels); }
  float *pixels;
};
__global__ void blur(Image image) { image.pixels[threadIdx.x] = 0; }
void kernelArgumentIsDestroyed() {
  Image image(8);
  blur<<<1, 8>>>(image);
  blur<<<1, 8>>>(image);
  // CHECK: :[[@LINE-1]]:18: warning: device memory is used after it was freed [cuda-dangling-pointer]
}

void aliasIsFreedToo() {
  float *front, *back;
  cudaMalloc(&front, 8 * sizeof(float));
  back = front;
  cudaFree(front);
  cudaFree(back);
  // CHECK: :[[@LINE-1]]:3: warning: device memory is freed again after it was freed [cuda-dangling-pointer]
}

void innerScope() {
  thrust::device_ptr<int> first;
  {
    thrust::device_vector<int> keys(8);
    first = keys.data();
  }
  thrust::sort(first, first + 8);
  // CHECK: :[[@LINE-1]]:3: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
}

void freedInsideLoop(int steps) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  for (int i = 0; i < steps; ++i) {
    touch<<<1, 8>>>(d);
    // CHECK: :[[@LINE-1]]:21: warning: device memory is used after it was freed [cuda-dangling-pointer]
    cudaFree(d);
  }
}

void vectorCopiedByRangeFor(std::vector<thrust::device_vector<float>> &layers) {
  std::vector<float *> views;
  for (auto layer : layers)
    views.push_back(layer.data().get());
  touch<<<1, 8>>>(views[0]);
  // CHECK: :[[@LINE-1]]:19: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
}

void ownerIsReset() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  std::unique_ptr<float, cudaError_t (*)(void *)> owner(d, cudaFree);
  owner.reset();
  touch<<<1, 8>>>(d);
  // CHECK: :[[@LINE-1]]:19: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
}

void managedReadAfterFree() {
  int *m;
  cudaMallocManaged(&m, sizeof(int));
  cudaFree(m);
  printf("%d\n", *m);
  // CHECK: :[[@LINE-1]]:18: warning: managed memory is used after it was freed [cuda-dangling-pointer]
}

struct Lookup {
  const float *table;
  __device__ float operator()(int i) const { return table ? table[i] : 0; }
};
void temporaryOnOnePath(const std::vector<float> &h, thrust::device_vector<float> &out) {
  Lookup lookup{h.empty() ? nullptr : thrust::device_vector<float>(h).data().get()};
  thrust::tabulate(out.begin(), out.end(), lookup);
  // CHECK: :[[@LINE-1]]:44: warning: device memory is used after its owner was destroyed [cuda-dangling-pointer]
}

void reallocatedEachTime(int steps) {
  float *d = nullptr;
  for (int i = 1; i < steps; ++i) {
    cudaFree(d);
    cudaMalloc(&d, i * sizeof(float));
    touch<<<1, i>>>(d);
  }
  cudaFree(d);
}

void reservedFirst() {
  thrust::device_vector<float> v;
  v.reserve(16);
  float *raw = v.data().get();
  v.push_back(1);
  touch<<<1, 1>>>(raw);
}

void shrinks() {
  thrust::device_vector<float> v(1024);
  float *raw = v.data().get();
  v.resize(8);
  touch<<<1, 8>>>(raw);
}

void movedOut(thrust::device_vector<float> &keeper) {
  float *raw;
  {
    thrust::device_vector<float> v(8);
    raw = v.data().get();
    keeper.swap(v);
  }
  touch<<<1, 8>>>(raw);
}

struct Counted {
  explicit Counted(int n) : owners(new int(1)) { cudaMalloc(&data, n * sizeof(float)); }
  Counted(const Counted &other) : data(other.data), owners(other.owners) { ++*owners; }
  ~Counted() {
    if (--*owners == 0)
      cudaFree(data);
  }
  float *data;
  int *owners;
};
void sharedByCount() {
  Counted a(8);
  { Counted b = a; }
  touch<<<1, 8>>>(a.data);
}

void freedOnErrorPathOnly(bool failed) {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  if (failed)
    cudaFree(d);
  if (!failed)
    touch<<<1, 8>>>(d);
}

void swapsBuffers(int steps) {
  float *current, *next;
  cudaMalloc(&current, 8 * sizeof(float));
  for (int i = 0; i < steps; ++i) {
    cudaMalloc(&next, 8 * sizeof(float));
    cudaMemcpy(next, current, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
    cudaFree(current);
    current = next;
  }
  cudaFree(current);
}

#define REPORT(call)                                                           \
  if ((call) != cudaSuccess)                                                   \
  printf("%s\n", cudaGetErrorString(call))
void macroRepeatsOnlyAFailure() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  REPORT(cudaFree(d));
}

struct Sized {
  explicit Sized(int n) : size(n) { cudaMalloc(&data, n * sizeof(float)); }
  Sized(Sized &&other) : data(other.data), size(other.size) { other.data = nullptr; }
  void clear() {
    cudaFree(data);
    size = 0;
  }
  ~Sized() {
    if (size > 0)
      cudaFree(data);
  }
  float *data;
  int size;
};
void sizeSaysItIsGone() { Sized(8).clear(); }

static auto inPair() {
  thrust::device_vector<float> v(8);
  return std::make_pair(std::move(v), 8);
}
void movedIntoPair() {
  auto result = inPair();
  touch<<<1, 8>>>(result.first.data().get());
}

void movedIntoVector(std::vector<thrust::device_vector<float>> &all) {
  float *raw;
  {
    thrust::device_vector<float> v(8);
    raw = v.data().get();
    all.push_back(std::move(v));
  }
  touch<<<1, 8>>>(raw);
}

void flagEndsTheLoop() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  bool done = false;
  while (!done) {
    touch<<<1, 8>>>(d);
    cudaFree(d);
    done = true;
  }
}

template <int Rounds> void countedLoop() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  for (int i = 0; i < Rounds; ++i) {
    touch<<<1, 8>>>(d);
    cudaFree(d);
  }
}
template void countedLoop<1>();

void usedAfterSingleRound() {
  float *d;
  cudaMalloc(&d, 8 * sizeof(float));
  for (int i = 1; i <= 1; ++i)
    touch<<<1, 8>>>(d);
  cudaFree(d);
  touch<<<1, 8>>>(d);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[cuda-dangling-pointer]
}
