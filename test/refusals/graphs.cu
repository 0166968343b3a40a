// While a stream is captured, nothing can be allocated or uploaded, and the graph would outlive a local copy.
// RUN: %refuses
#include <thrust/host_vector.h>
#include <vector>

__global__ void drift(float *position, const thrust::host_vector<float> &velocity) { *position += velocity[0]; }
// CHECK: :[[@LINE-1]]:74: warning: {{.*}} [cuda-kernel-container-param]
// CHECK: no fix is offered because a device copy cannot be made while a graph is captured

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void scale(float *position, const std::vector<float> &factors, cudaStream_t stream) {
  each<<<1, 4, 0, stream>>>([&factors, position] __device__(int i) { position[i] *= factors[i]; });
}
// CHECK: :[[@LINE-2]]:{{[0-9]+}}: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a device copy cannot be made while a graph is captured

cudaGraph_t record(float *position, cudaStream_t stream) {
  thrust::host_vector<float> velocity(4);
  std::vector<float> factors(4);
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  drift<<<1, 1, 0, stream>>>(position, velocity);
  scale(position, factors, stream);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}
