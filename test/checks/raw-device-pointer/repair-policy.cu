// RUN: %repair --windows --config='{CheckOptions: {thrust-raw-device-pointer.FixStyle: policy}}'
//--- main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/sort.h>

int main() {
  int host[3] = {3, 1, 2}, *d;
  cudaMalloc(&d, sizeof(host));
  // A transfer takes no policy.
  thrust::copy(host, host + 3, d);
  thrust::sort(
      d, d + 3);
  thrust::copy_n(d, 3, host);
  std::printf("%d %d %d\n", host[0], host[1], host[2]);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/sort.h>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>

int main() {
  int host[3] = {3, 1, 2}, *d;
  cudaMalloc(&d, sizeof(host));
  // A transfer takes no policy.
  thrust::copy(host, host + 3, thrust::device_pointer_cast(d));
  thrust::sort(thrust::device,
      d, d + 3);
  thrust::copy_n(thrust::device_pointer_cast(d), 3, host);
  std::printf("%d %d %d\n", host[0], host[1], host[2]);
}
//--- output.txt
1 2 3
