// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 | %check-messages
#include <array>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/universal_vector.h>
#include <vector>

void devicePolicyOnStack() {
  int keys[4] = {3, 1, 2, 0};
  thrust::sort(thrust::device, keys, keys + 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'keys' points to host memory, but its policy makes 'thrust::sort' run on the GPU [thrust-system-mismatch]
  // CHECK: :[[@LINE-3]]:7: note: 'keys' is declared here, in host memory
  // CHECK: :[[@LINE-3]]:3: note: unsafe fix: remove the policy, so that the iterators choose the side
}

static auto onStream(cudaStream_t stream) { return thrust::cuda::par_nosync.on(stream); }
float policyFromHelper(const std::vector<float> &values, cudaStream_t stream) {
  return thrust::reduce(onStream(stream), values.begin(), values.end());
  // CHECK: :[[@LINE-1]]:10: warning: 'values.begin()' points to host memory, but its policy makes 'thrust::reduce' run on the GPU [thrust-system-mismatch]
  // CHECK: :[[@LINE-2]]:43: note: taken from a 'std::vector' here
  // CHECK: :[[@LINE-3]]:10: note: unsafe fix: remove the policy, so that the iterators choose the side
}

void hostPolicyOnRawDevice(int n) {
  int *d;
  cudaMalloc(&d, n * sizeof(int));
  thrust::fill(thrust::host, d, d + n, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'd' points to device memory, but its policy makes 'thrust::fill' run on the host [thrust-system-mismatch]
  // CHECK: :[[@LINE-3]]:3: note: allocated by 'cudaMalloc' here
  // CHECK: :[[@LINE-3]]:3: note: unsafe fix: pass the policy 'thrust::device'
}

void sequentialOnHost(thrust::device_vector<int> &v) {
  int *raw = v.data().get();
  thrust::sort(thrust::seq, raw, raw + v.size());
  // CHECK: :[[@LINE-1]]:3: warning: 'raw' points to device memory, but its policy makes 'thrust::sort' run on the host [thrust-system-mismatch]
}

void scansIntoHostVector(thrust::device_vector<int> &in) {
  thrust::host_vector<int> out(in.size());
  thrust::inclusive_scan(in.begin(), in.end(), out.begin());
  // CHECK: :[[@LINE-1]]:3: warning: 'out.begin()' points to host memory, but its other iterators make 'thrust::inclusive_scan' run on the GPU [thrust-system-mismatch]
}

bool comparesAcrossSides(thrust::device_vector<int> &d, const std::vector<int> &expected) {
  return thrust::equal(d.begin(), d.end(), expected.begin());
  // CHECK: :[[@LINE-1]]:10: warning: 'expected.begin()' points to host memory, but its other iterators make 'thrust::equal' run on the GPU [thrust-system-mismatch]
}

int wrapsHostArray() {
  std::array<int, 4> values{1, 2, 3, 4};
  thrust::device_ptr<int> first(values.data());
  // CHECK: :[[@LINE-1]]:27: warning: a pointer to host memory is declared to point to the device [thrust-system-mismatch]
  return thrust::reduce(first, first + 4);
}

template <typename T> void sortOnGpu(T *data, int n) {
  auto first = thrust::device_pointer_cast(data);
  // CHECK: :[[@LINE-1]]:16: warning: a pointer to host memory is declared to point to the device [thrust-system-mismatch]
  thrust::sort(first, first + n);
}
void callsWrapperWithHost(int n) { sortOnGpu(new double[n], n); }

void zipWithHostPart(thrust::device_vector<int> &keys, std::vector<int> &values) {
  auto both = thrust::make_zip_iterator(keys.data().get(), values.data());
  thrust::sort(thrust::device, both, both + keys.size());
  // CHECK: :[[@LINE-1]]:3: warning: 'both' points to host memory, but its policy makes 'thrust::sort' run on the GPU [thrust-system-mismatch]
}

template <typename Policy> void order(Policy policy, int *p, int n) {
  thrust::stable_sort(policy, p, p + n);
  // CHECK: :[[@LINE+2]]:69: warning: 'v.data()' is passed to 'order', where 'p' points to host memory, but its policy makes 'thrust::stable_sort' run on the GPU [thrust-system-mismatch]
}
void policyAsParameter(std::vector<int> &v) { order(thrust::device, v.data(), v.size()); }

void vectorFromCastHost(int n) {
  int *h = new int[n];
  thrust::device_ptr<int> first = thrust::device_pointer_cast(h);
  // CHECK: :[[@LINE-1]]:35: warning: a pointer to host memory is declared to point to the device [thrust-system-mismatch]
  thrust::device_vector<int> copy(first, first + n);
}

void transfersAreLegal(thrust::device_vector<int> &d, std::vector<int> &h) {
  thrust::copy(d.begin(), d.end(), h.begin());
  thrust::copy_n(h.data(), h.size(), d.begin());
  d.assign(h.begin(), h.end());
}

void universalOnBothSides(thrust::universal_vector<int> &u) {
  thrust::sort(thrust::host, u.begin(), u.end());
  thrust::sort(thrust::device, u.begin(), u.end());
}

void pinnedOutput(thrust::device_vector<int> &d) {
  int *pinned;
  cudaHostAlloc(&pinned, d.size() * sizeof(int), cudaHostAllocMapped);
  thrust::inclusive_scan(thrust::device, d.begin(), d.end(), pinned);
}

template <typename Policy> void reverseOn(Policy policy, int *p, int n) { thrust::reverse(policy, p, p + n); }
void eachPolicyFits(thrust::device_vector<int> &d, std::vector<int> &h) {
  reverseOn(thrust::device, d.data().get(), d.size());
  reverseOn(thrust::host, h.data(), h.size());
}

__global__ void localArrayInKernel() {
  int keys[4] = {3, 1, 2, 0};
  thrust::sort(thrust::device, keys, keys + 4);
}
void launchesIt() { localArrayInKernel<<<1, 1>>>(); }
