// RUN: %repair --unsafe-fixes
//--- main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <vector>

int main() {
  std::vector<int> host{1, 2, 3};
  thrust::device_vector<int> device(3);
  thrust::copy(thrust::device, host.begin(), host.end(), device.begin());
  const int *raw = device.data().get();
  std::printf("%d\n", thrust::reduce(thrust::host, raw, raw + 3));
  std::printf("%d\n", thrust::reduce(thrust::device, host.begin(), host.end()));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <vector>

int main() {
  std::vector<int> host{1, 2, 3};
  thrust::device_vector<int> device(3);
  thrust::copy(host.begin(), host.end(), device.begin());
  const int *raw = device.data().get();
  std::printf("%d\n", thrust::reduce(thrust::device, raw, raw + 3));
  std::printf("%d\n", thrust::reduce(host.begin(), host.end()));
}
//--- output.txt
6
6
