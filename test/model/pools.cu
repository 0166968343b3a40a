// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <map>
#include <vector>

struct Pool {
  std::multimap<size_t, void *> spare;
  void *take(size_t bytes) {
    void *block = nullptr;
    auto found = spare.find(bytes);
    if (found != spare.end()) {
      block = found->second;
      spare.erase(found);
    } else {
      cudaMalloc(&block, bytes);
    }
    return block;
  }
  void give(size_t bytes, void *block) { spare.emplace(bytes, block); }
};

float readsPooled(Pool &pool) {
  float *d = (float *)pool.take(32);
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'd' points to device memory
}

struct TwoSided {
  std::vector<void *> spare[2];
  void take(void **out, bool onGpu) {
    if (!spare[onGpu].empty()) {
      *out = spare[onGpu].back();
      spare[onGpu].pop_back();
    } else if (onGpu) {
      cudaMalloc(out, 32);
    } else {
      *out = malloc(32);
    }
  }
};

float eachSide(TwoSided &pool) {
  float *h, *d;
  pool.take((void **)&h, false);
  pool.take((void **)&d, true);
  h[0] = 0;
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'd' points to device memory
}

// The caller may have put anything there.
float *fromCallersList(std::vector<float *> &given) {
  float *block;
  if (given.empty()) {
    cudaMalloc(&block, 8 * sizeof(float));
    return block;
  }
  block = given.back();
  given.pop_back();
  return block;
}
float readsGiven(std::vector<float *> &given) { return fromCallersList(given)[0]; }
