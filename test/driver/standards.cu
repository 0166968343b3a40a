// Every standard that nvcc takes is parsed, also one that is too old for Thrust.
// DEFINE: %{lint} = %exits 1 %thrust-tidy %s --
// RUN: %{lint} -std=c++03 | %check-messages
// RUN: %{lint} -std=c++11 | %check-messages
// RUN: %{lint} -std=c++14 | %check-messages
// RUN: %{lint} -std=c++20 | %check-messages

#if __cplusplus >= 201103L
#include <cuda_fp16.h>
#endif

int first() {
  static int *values;
  cudaMalloc(&values, sizeof(int));
  return values[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuda-device-data-on-host]
}
