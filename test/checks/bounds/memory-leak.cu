// RUN: not %thrust-tidy --checks=-*,cuda-memory-leak %s -- -std=c++17 | %check-messages
#include <vector>

__global__ void work(float *p) { *p = 0; }
void unseen(float *);

void forgotten() {
  float *p;
  cudaStream_t stream;
  cudaMalloc(&p, 4);
  // CHECK: :[[@LINE-1]]:3: warning: the device memory in 'p' is never released, and is lost when the function returns [cuda-memory-leak]
  cudaStreamCreate(&stream);
  // CHECK: :[[@LINE-1]]:3: warning: the handle in 'stream' is never released
  work<<<1, 1, 0, stream>>>(p);
  cudaStreamSynchronize(stream);
}

int skipped(int n) {
  float *p, *q;
  if (cudaMalloc(&p, 4) != cudaSuccess)
    return 1;
  if (n == 0)
    return 2;
  // CHECK: :[[@LINE-1]]:5: warning: this return skips the release of the device memory in 'p'
  if (cudaMalloc(&q, 4) != cudaSuccess)
    return 3;
  cudaFree(p);
  cudaFree(q);
  return 0;
}

float *global;
float *kept(std::vector<float *> &all, float **out) {
  float *a, *b, *c, *d;
  cudaMalloc(&a, 4);
  cudaMalloc(&b, 4);
  cudaMalloc(&c, 4);
  cudaMalloc(&d, 4);
  cudaMalloc(out, 4);
  global = a;
  all.push_back(b);
  unseen(c);
  return d;
}

void correlated(bool onGpu) {
  float *p = nullptr;
  if (onGpu)
    cudaMalloc(&p, 4);
  if (!onGpu)
    return;
  cudaFree(p);
}

struct Careless {
  Careless() { cudaMalloc(&data, 4); }
  float *data;
};
struct Careful : Careless {
  ~Careful() { cudaFree(data); }
};
void objects() {
  Careful good;
  Careless bad;
  // CHECK: :[[@LINE-1]]:12: warning: the device memory from 'Careless' is never released
}

int main(int turns, char **) {
  float *held, *lazy = nullptr, *retried, *each, *many[4];
  cudaMalloc(&held, 4);
  for (size_t n = 1 << 30; cudaMalloc(&retried, n) != cudaSuccess; n /= 2) {
  }
  for (int turn = 0; turn < turns; ++turn) {
    if (!lazy)
      cudaMalloc(&lazy, 4);
    cudaMalloc(&many[turn], 4);
    cudaMalloc(&each, 4);
    // CHECK: :[[@LINE-1]]:5: warning: the device memory in 'each' is lost in each turn of the loop
  }
  cudaFree(each);
}

void streamsInArray() {
  cudaStream_t streams[4];
  for (int i = 0; i < 4; ++i)
    cudaStreamCreate(&streams[i]);
    // CHECK: :[[@LINE-1]]:5: warning: the handle in 'streams[i]' is never released
  for (int i = 0; i < 4; ++i)
    cudaStreamSynchronize(streams[i]);
}

void streamsInVector(int n) {
  std::vector<cudaStream_t> lost(n), destroyed(n);
  for (int i = 0; i < n; ++i) {
    cudaStreamCreate(&lost[i]);
    // CHECK: :[[@LINE-1]]:5: warning: the handle in 'lost[i]' is never released
    cudaStreamCreate(&destroyed[i]);
  }
  for (cudaStream_t each : destroyed)
    cudaStreamDestroy(each);
}

std::vector<float *> returnedInVector(int n) {
  std::vector<float *> all(n);
  for (int i = 0; i < n; ++i)
    cudaMalloc(&all[i], 4);
  return all;
}

void copiedOutOfArray(float **out, std::vector<float *> &kept, int n) {
  float *made[4];
  std::vector<float *> more(n), swapped(n);
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&made[i], 4);
  for (int i = 0; i < 4; ++i)
    out[i] = made[i];
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&more[i], 4);
    cudaMalloc(&swapped[i], 4);
  }
  kept.swap(swapped);
  kept.insert(kept.end(), more.begin(), more.end());
}

void tableOnDevice(float **table, int n) {
  std::vector<float *> rows(n);
  for (int i = 0; i < n; ++i)
    cudaMalloc(&rows[i], 4);
  cudaMemcpy(table, rows.data(), n * sizeof(float *), cudaMemcpyHostToDevice);
}

void tableAsBytes(void *table) {
  float *rows[4];
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&rows[i], 4);
  cudaMemcpy(table, rows, sizeof(rows), cudaMemcpyHostToDevice);
}

// That is cuda-mismatched-free's finding.
void wrongRelease() {
  int *values;
  cudaMalloc(&values, 4);
  free(values);
}
