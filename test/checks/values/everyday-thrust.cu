// Everyday code on Thrust: faulty functions, and correct ones that look like them.
// RUN: not %thrust-tidy --checks=thrust-perf-*,%careless %s -- -std=c++17 | %check-messages
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <vector>

template <class T> using Gpu = thrust::device_vector<T>;

namespace inits {
struct Square { __device__ double operator()(double x) const { return x * x; } };
struct IsHot { __device__ int operator()(float x) const { return x > 40; } };

double norm(const Gpu<double> &v) {
  auto squares = thrust::make_transform_iterator(v.begin(), Square());
  return sqrt(thrust::reduce(squares, squares + v.size(), 0.0f));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-narrow-init]
}

struct Ledger {
  Gpu<std::int64_t> cents;
  std::int64_t balance(cudaStream_t stream) const {
    constexpr auto opening = 0;
    return thrust::reduce(thrust::cuda::par.on(stream), cents.cbegin(), cents.cend(), opening);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-narrow-init]
  }
};

float brightest(const float *pixels, int n) {
  return thrust::reduce(thrust::device, pixels, pixels + n, -1, thrust::maximum<float>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-narrow-init]
}

int hotDays(const Gpu<float> &t) { return thrust::transform_reduce(t.begin(), t.end(), IsHot(), 0, thrust::plus<int>()); }
int histogramTotal(const Gpu<unsigned char> &bins) { return thrust::reduce(bins.begin(), bins.end(), 0); }
template <class V> auto sum(const V &v) { return thrust::reduce(v.begin(), v.end(), typename V::value_type{}); }
double sumOfDoubles(const Gpu<double> &v) { return sum(v); }
} // namespace inits

namespace ranges {
void rank(size_t n) {
  int *keys;
  cudaMalloc(&keys, sizeof(int) * n);
  thrust::device_ptr<int> first(keys), last(&keys[n - 1]);
  thrust::sort(first, last);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-range-end]
}

Gpu<float> upload(const std::vector<float> &host) {
  return Gpu<float>(&host.front(), &host.back());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-range-end]
}

#define LAST(a) (sizeof(a) / sizeof(a[0]) - 1)
void primes(Gpu<int> &out) {
  static const int table[] = {2, 3, 5, 7, 11};
  thrust::copy(table, table + LAST(table), out.begin());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-range-end]
}

void gaps(const Gpu<int> &marks, Gpu<int> &out) {
  thrust::transform(marks.begin() + 1, marks.end(), marks.begin(), out.begin(), thrust::minus<int>());
}

void offsets(Gpu<int> &counts) {
  const size_t n = counts.size();
  Gpu<int> starts(n);
  thrust::inclusive_scan(counts.begin(), counts.begin() + n - 1, starts.begin() + 1);
}

int withoutLabel(int columns) {
  Gpu<int> row(columns);
  const int label = row[columns - 1];
  return label * thrust::reduce(row.begin(), row.begin() + columns - 1);
}
} // namespace ranges

namespace nests {
struct Node { int id; Gpu<int> neighbours; };
class Graph {
  Gpu<Node> nodes;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-nested-container]
};

template <class T> struct Ragged {
  Gpu<thrust::host_vector<T>> rows;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-nested-container]
};
size_t height(const Ragged<float> &r) { return r.rows.size(); }

void flatten(std::vector<Gpu<int>> &parts, Gpu<int> &all) {
  thrust::copy(parts.front().begin(), parts.back().end(), all.begin());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-nested-container]
}

void perDevice(std::vector<Gpu<int>> &parts) {
  for (size_t i = 0; i < parts.size(); i++) thrust::fill(parts[i].begin(), parts[i].end(), 0);
}
struct Row { const int *data; int length; };
size_t views(const Gpu<Row> &rows, const Gpu<thrust::device_ptr<int>> &starts) { return rows.size() + starts.size(); }
size_t hostOutside(thrust::host_vector<Gpu<float>> &layers) { return layers.size(); }
} // namespace nests

namespace proxies {
struct Body { float mass; float3 at; };

void showLargest(Gpu<float> &v) {
  auto top = thrust::max_element(v.begin(), v.end());
  fprintf(stderr, "%f\n", *top);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-device-reference]
}

void lift(Gpu<Body> &bodies, int i) {
  Body b = bodies[i];
  b.at.z += 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-device-reference]
}

#define AT(v, i) ((Body)(v)[i])
void weigh(thrust::device_ptr<Body> bodies) {
  AT(bodies, 0).mass = 2;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-device-reference]
}

void liftAndStore(Gpu<Body> &bodies) {
  Body b = bodies.back();
  b.at.z += 1;
  bodies.back() = b;
}
void promoted(Gpu<int> &v) { printf("%d %d\n", v[0] + 0, int(v[1])); }
void throughTheProxy(Gpu<int> &v) { auto first = v[0]; first = 4; }
} // namespace proxies

namespace transfers {
bool sorted(const Gpu<int> &v) {
  size_t i = 1;
  while (i < v.size() && v[i - 1] <= v[i])
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-perf-element-access]
    ++i;
  return i >= v.size();
}

struct Table {
  Gpu<float> cells;
  int width;
  void set(int r, int c, float x) { cells[r * width + c] = x; }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-perf-element-access]
};
void identity(Table &t) {
  for (int d = 0; d < t.width; ++d) t.set(d, d, 1);
}

int total(const Gpu<int> &v) {
  return std::accumulate(v.begin(), v.end(), 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [thrust-perf-element-access]
}

void staged(const Gpu<int> &v) {
  const thrust::host_vector<int> host = v;
  for (int x : host) printf("%d\n", x);
}
__global__ void relax(int *changed);
void converge(Gpu<int> &changed) {
  do { changed[0] = 0; relax<<<1, 1>>>(changed.data().get()); } while (changed[0]);
}
void addresses(Gpu<float> &v, std::vector<float *> &rows) {
  for (size_t i = 0; i < rows.size(); ++i) rows[i] = thrust::raw_pointer_cast(&v[i * 8]);
}
} // namespace transfers

namespace teardown {
struct Workspace {
  static Workspace &get() {
    static Workspace only;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-free-after-teardown]
    return only;
  }
  Gpu<char> bytes;
};
void grow(size_t n) { Workspace::get().bytes.resize(n); }

namespace {
std::map<std::string, std::shared_ptr<Gpu<float>>> weights;
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-free-after-teardown]
}
void load(const std::string &name) { weights[name] = std::make_shared<Gpu<float>>(100); }

#define FINISH() do { cudaDeviceSynchronize(); cudaDeviceReset(); } while (0)
int profile() {
  auto samples = std::make_unique<Gpu<int>>(64);
  FINISH();
  // CHECK: :[[@LINE-2]]:{{.*}} warning: {{.*}} [cuda-free-after-teardown]
  return 0;
}

Gpu<int> &leaked() { static auto *forever = new Gpu<int>(8); return *forever; }
int scoped() {
  { Gpu<int> v(8); thrust::fill(v.begin(), v.end(), 1); }
  return cudaDeviceReset();
}
int resetFirst() {
  cudaDeviceReset();
  Gpu<int> v(8);
  return v[0];
}
} // namespace teardown

namespace callables {
struct ByLength { bool operator()(float2 a, float2 b) const { return a.x * a.x < b.x * b.x; } };
template <class Order> void arrange(Gpu<float2> &v, Order order) {
  thrust::stable_sort(v.begin(), v.end(), order);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-callable]
}
void shortestFirst(Gpu<float2> &v) { arrange(v, ByLength{}); }

int negatives(const int *device, int n) {
  const auto isNegative = [](int x) { return x < 0; };
  return thrust::count_if(thrust::device, device, device + n, isNegative);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-host-callable]
}

void onTheHost(thrust::host_vector<float2> &v) { thrust::sort(v.begin(), v.end(), ByLength{}); }
struct Base { __host__ __device__ bool operator()(int x) const { return x > 0; } };
struct Positive : Base {};
int inherited(Gpu<int> &v) { return thrust::count_if(v.begin(), v.end(), Positive()); }
} // namespace callables
