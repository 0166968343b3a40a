// RUN: not %thrust-tidy %s -- -std=c++17 | %check-messages
// The work of a graph reads its memory when the graph is launched.
#include <cstdlib>

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }
__global__ void fill(int value, float *values) { values[threadIdx.x] = value; }
float *kept;

static float *allocate() {
  cudaMalloc(&kept, 256);
  return kept;
}
static cudaGraphExec_t finish(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph, 0);
  return runnable;
}

void captured(cudaStream_t stream) {
  float *values = allocate();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  twice<<<1, 64, 0, stream>>>(values);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 updates 'values[threadIdx.x]', which is device memory that nothing has written
  fill<<<1, 64, 0, stream>>>(1, values);
  cudaGraphLaunch(finish(stream), stream);
  // CHECK: :[[@LINE-1]]:3: note: the graph runs here
}

void filledBeforeLaunch(cudaStream_t stream) {
  float *values = allocate();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  twice<<<1, 64, 0, stream>>>(values);
  cudaGraphExec_t step = finish(stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 64, 0, stream>>>(1, values);
  cudaGraphLaunch(finish(stream), stream);
  cudaGraphLaunch(step, stream);
}

static cudaGraphExec_t build(float *values) {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  void *arguments[] = {&values};
  cudaKernelNodeParams kernel = {(void *)twice, dim3(1), dim3(64), 0, arguments, nullptr};
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &kernel);
  cudaGraphInstantiate(&runnable, graph, 0);
  return runnable;
}
void built() {
  float *values = allocate();
  cudaGraphExec_t runnable = build(values);
  // CHECK: :[[@LINE-1]]:30: warning: thread 0 of block 0 updates 'values[threadIdx.x]'
  cudaGraphLaunch(runnable, 0);
  cudaMemset(values, 0, 256);
}
void clearedAfterBuilding() {
  float *values = allocate();
  cudaGraphExec_t runnable = build(values);
  cudaMemset(values, 0, 256);
  cudaGraphLaunch(runnable, 0);
}
void changed(cudaGraphNode_t node, const cudaKernelNodeParams &other) {
  cudaGraphExec_t runnable = build(allocate());
  cudaGraphExecKernelNodeSetParams(runnable, node, &other);
  cudaGraphLaunch(runnable, 0);
}
void launchesAnother(cudaGraphExec_t other) {
  build(allocate());
  cudaGraphLaunch(other, 0);
}

// The edges of a graph are not followed, so that any node may come first.
void nodeWrites(cudaGraph_t graph, float *host) {
  float *values = allocate();
  int value = 1;
  cudaGraphNode_t first, second;
  cudaGraphExec_t runnable;
  void *one[] = {&values}, *two[] = {&value, &values};
  cudaKernelNodeParams kernel = {};
  kernel.gridDim = 1;
  kernel.blockDim = 64;
  kernel.func = (void *)twice;
  kernel.kernelParams = one;
  cudaGraphAddKernelNode(&second, graph, nullptr, 0, &kernel);
  kernel.func = (void *)fill;
  kernel.kernelParams = two;
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &kernel);
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, 0);
  cudaMemcpy(host, values, 256, cudaMemcpyDeviceToHost);
}

// A kernel node is a launch for the other checks too.
void hostMemory(cudaGraph_t graph) {
  float *values = (float *)malloc(256);
  cudaGraphNode_t node;
  void *arguments[] = {&values};
  cudaKernelNodeParams kernel = {(void *)twice, dim3(1), dim3(64), 0, arguments, nullptr};
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &kernel);
  // CHECK: :[[@LINE-3]]:25: warning: 'values' points to host memory, but kernel 'twice' dereferences it on the GPU
}
