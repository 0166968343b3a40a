// RUN: not %thrust-tidy --checks=-*,cuda-out-of-bounds %s -- -std=c++17 | %check-messages
#include <typeinfo>
#include <thrust/device_vector.h>
#include <thrust/scan.h>

__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }
static float *floats(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  return p;
}

__global__ void unguarded(float *out) { out[place()] = 0; }
// CHECK: :[[@LINE-1]]:41: warning: with n = 1000, thread 232 of block 3 writes 'out[place()]', which is element 1000 of a buffer with room for 1000 [cuda-out-of-bounds]
// CHECK: note: allocated by 'cudaMalloc' here
// CHECK: :[[@LINE+1]]:25: note: the kernel is launched here
void roundedUp(int n) { unguarded<<<(n + 255) / 256, 256>>>(floats(n)); }

__global__ void trusting(float *out) { out[place()] = 0; }
void roundedDown(int n) { trusting<<<n / 256, 256>>>(floats(n)); }
void padded(int n) { trusting<<<(n + 255) / 256, 256>>>(floats((n + 255) / 256 * 256)); }
void unrelatedSizes(int n, int room) { trusting<<<(n + 255) / 256, 256>>>(floats(room)); }
void ruledOut(int n) {
  // No nearby number passes this test, so it takes the solver.
  if (n % 768 != 0)
    return;
  trusting<<<(n + 255) / 256, 256>>>(floats(n));
}
void paddedOnOnePath(int n) {
  if (n % 256)
    n += 256 - n % 256;
  trusting<<<(n + 255) / 256, 256>>>(floats(n));
}

__global__ void guarded(float *out, int n) {
  if (place() < n)
    out[place()] = 0;
}
void fill(float *out, int n) { guarded<<<(n + 63) / 64, 64>>>(out, n); }
void rightCaller() { fill(floats(100), 100); }
void wrongCaller() { fill(floats(100), 101); }
// CHECK: :[[@LINE-1]]:22: warning: thread 36 of block 1 writes 'out[place()]', which is element 100 of a buffer with room for 100

__global__ void wraps(float *out, unsigned n) {
  if (threadIdx.x - 1 < n)
    out[threadIdx.x - 1] = 0;
}
__global__ void byData(float *out, const int *where) {
  out[where[0]] = 0;
  if (where[1])
    out[threadIdx.x + 64] = 0;
}
void unknownIsSilent(const int *where) {
  wraps<<<1, 64>>>(floats(63), 63);
  byData<<<1, 64>>>(floats(64), where);
}

struct Image {
  float *pixels;
  int width, height;
};
__global__ void leftNeighbour(Image image) {
  const int x = threadIdx.x, y = threadIdx.y;
  if (x < image.width && y < image.height)
    image.pixels[y * image.width + x] = image.pixels[y * image.width + x - 1];
  // CHECK: :[[@LINE-1]]:41: warning: thread (0, 0) of block 0 reads {{.*}}, which is element -1 of a buffer with room for 100
}
void inStruct() { leftNeighbour<<<1, dim3(16, 16)>>>(Image{floats(100), 10, 10}); }

__global__ void rows(float *plane, size_t pitch) { plane[threadIdx.y * pitch + threadIdx.x] = 0; }
// CHECK: :[[@LINE-1]]:52: warning: thread (0, 2) of block 0 writes
__global__ void rowsInBytes(float *plane, size_t pitch) { ((float *)((char *)plane + threadIdx.y * pitch))[threadIdx.x] = 0; }
void pitched() {
  float *plane;
  size_t pitch;
  cudaMallocPitch(&plane, &pitch, 8 * sizeof(float), 8);
  rows<<<1, dim3(8, 8)>>>(plane, pitch);
  rowsInBytes<<<1, dim3(8, 8)>>>(plane, pitch);
}

__global__ void onChip(int turns) {
  __shared__ int tile[32];
  int own[4];
  tile[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: thread 32 of block 0 writes 'tile[threadIdx.x]', which is element 32 of a buffer with room for 32
  for (int i = 0; i <= 4; ++i)
    own[i] = i;
  // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 writes 'own[i]', which is element 4 of a buffer with room for 4
}
void arrays(int turns) { onChip<<<1, 64>>>(turns); }

void copies(int n, float *device) {
  cudaMemset(floats(2 * n) + n, 0, n * sizeof(float));
  cudaMemset(floats(2 * n) + n, 0, 2 * n * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: with n = 1000, 'cudaMemset' writes 8000 bytes from byte 4000 of a buffer of 8000
  float one;
  cudaMemcpy(&one, device, 4 * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' writes 16 bytes of a buffer of 4
}

void algorithms(int n) {
  thrust::device_vector<float> in(n), shorter(n - 1), reserved;
  thrust::inclusive_scan(in.begin() + 1, in.end(), shorter.begin());
  thrust::inclusive_scan(in.begin(), in.end(), shorter.begin());
  // CHECK: :[[@LINE-1]]:3: warning: with n = 1000, 'thrust::inclusive_scan' writes 4000 bytes of a buffer of 3996
  reserved.reserve(8);
  reserved.push_back(1);
  float *first = thrust::raw_pointer_cast(reserved.data());
  reserved.push_back(2);
  trusting<<<1, 2>>>(first);
}

template <class T> void byType(const double *host) {
  T *device;
  cudaMalloc(&device, sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemset((void *)device, 0, 8);
}
void deadBranch(const double *host) { byType<float>(host); }

__global__ void sequential(float *p) { p[0] = thrust::reduce(thrust::seq, p, p + 4); }
void endIsNoAccess() { sequential<<<1, 1>>>(floats(4)); }

void hostLoops(int n, const bool *stops) {
  float *managed, *pinned;
  cudaMallocManaged(&managed, n * sizeof(float));
  cudaMallocHost(&pinned, 8 * sizeof(float));
  for (int i = 0; i < n; ++i)
    managed[i] = 0;
  for (int i = 0; i <= n; ++i)
    managed[i] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: with n = 1000, the last turn of the loop writes 'managed[i]', which is element 1000 of a buffer with room for 1000
  for (int i = 0; i < 16; ++i)
    pinned[i] = 0;
    // CHECK: :[[@LINE-1]]:5: warning: the last turn of the loop writes 'pinned[i]', which is element 15 of a buffer with room for 8
  for (int i = 0; i < 9; i += 3)
    pinned[i] = 0;
  for (int i = 0; i < 16; ++i)
    if (i < 8)
      pinned[i] = 0;
  for (int i = 0; i < 16; ++i) {
    pinned[i] = 0;
    if (stops[i])
      break;
  }
  for (int i = 0; i < 16 && stops[i]; ++i)
    pinned[i] = 0;
  for (int i = 16; i < 16; ++i)
    pinned[i] = 0;
}

template <bool Guards> __global__ void relax(const float *from, float *to, int n) {
  if (!Guards || place() < n)
    to[place()] = 1;
    // CHECK: :[[@LINE-1]]:5: warning: thread 232 of block 3 writes 'to[place()]', which is element 1000 of a buffer with room for 1000
}
template <bool Guards> static void swapEachTurn(int turns) {
  float *from = floats(1000), *to = floats(1000);
  for (int turn = 0; turn < turns; ++turn) {
    relax<Guards><<<4, 256>>>(from, to, 1000);
    float *old = from;
    from = to;
    to = old;
  }
}
void swapped(int turns) {
  swapEachTurn<true>(turns);
  swapEachTurn<false>(turns);
}

__global__ void fillAll(float *p) { p[threadIdx.x] = 0; }
static void growIfNeeded(int needed) {
  float *p = floats(8);
  if (needed > 8)
    p = floats(64);
  fillAll<<<1, 64>>>(p);
}
void grown() { growIfNeeded(64); }

__global__ void squares(float *p) { p[place()] = 0; }
// CHECK: :[[@LINE-1]]:37: warning: thread 64 of block 3906 writes 'p[place()]'
void defaultOrGiven(bool isGiven, int given) {
  int n = 1000;
  if (isGiven)
    n = given;
  squares<<<(n * n + 255) / 256, 256>>>(floats(n * n));
}

template <int Parts> __global__ void runningSum(float *sums, const float *values, int n) {
  for (int i = 1; i < n; ++i)
    sums[i] = sums[0] + values[i] * values[i] + values[i - 1] * values[i - 1];
    // CHECK: :[[@LINE-1]]:5: warning: with n = 1000, thread 0 of block 0 writes 'sums[i]', which is element 500 of a buffer with room for 500
}
void longLoop(int n) {
  runningSum<1><<<1, 1>>>(floats(n), floats(n), n);
  runningSum<2><<<1, 1>>>(floats(n / 2), floats(n), n);
}

__global__ void chosenByData(float *few, float *many, const bool *isLarge) {
  float *p = few;
  if (*isLarge)
    p = many;
  p[threadIdx.x] = 0;
}
void kernelChooses(const bool *isLarge) { chosenByData<<<1, 64>>>(floats(8), floats(64), isLarge); }

__global__ void fillLevel(float *level, int n) {
  if (place() < n)
    level[place()] = 0;
}
void levelsInOneBuffer() {
  int total = 0;
  for (int n = 64; n > 0; n /= 2)
    total += n;
  float *level = floats(total);
  for (int n = 64; n > 0; level += n, n /= 2)
    fillLevel<<<1, 64>>>(level, n);
}
