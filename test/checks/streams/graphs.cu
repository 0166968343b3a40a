// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
// Work under capture is ordered within its graph, and runs when the graph is launched.
#include "Inputs/setup.h"

void unseen(cudaStream_t stream);

static cudaGraphExec_t finish(cudaStream_t stream) {
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph, 0);
  return runnable;
}

static void follow(cudaStream_t later, cudaStream_t earlier, cudaEvent_t event) {
  cudaEventRecord(event, earlier);
  cudaStreamWaitEvent(later, event);
}

float forkedAndJoined() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  follow(s.b, s.a, s.done);
  produce<<<4, 256, 0, s.b>>>(s.device);
  follow(s.a, s.b, s.done);
  consume<<<4, 256, 0, s.a>>>(s.device, s.managed);
  s.managed[0] = 0;
  const cudaGraphExec_t runnable = finish(s.a);
  cudaGraphLaunch(runnable, s.a);
  cudaGraphLaunch(runnable, s.b);
  cudaStreamSynchronize(s.b);
  return s.managed[0];
}

void branchesRace() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  follow(s.b, s.a, s.done);
  produce<<<4, 256, 0, s.b>>>(s.device);
  consume<<<4, 256, 0, s.a>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.a' reads memory that 'produce' on 's.b' may write at the same time [cuda-stream-race]
  // CHECK: note: order the two with an event, since the host cannot wait during a capture
  follow(s.a, s.b, s.done);
  finish(s.a);
}

float readAfterLaunch() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  cudaGraphLaunch(finish(s.a), s.b);
  cudaStreamSynchronize(s.a);
  return *s.pinned;
  // CHECK: :[[@LINE-1]]:10: warning: the host reads '*s.pinned' while 'cudaGraphLaunch' on 's.b' may still write it [cuda-missing-sync]
  // CHECK: :[[@LINE-5]]:3: note: it writes the memory here
}

// The launch returns once the copy to pageable memory is done, and no later.
float copiesToPageable() {
  Setup s;
  float result;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.pinned);
  cudaMemcpyAsync(&result, s.device, sizeof result, cudaMemcpyDeviceToHost, s.a);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaGraphLaunch(finish(s.a), s.a);
  result += *s.pinned;
  return result + *s.managed;
  // CHECK: :[[@LINE-1]]:19: warning: the host reads '*s.managed'
}

static void CUDART_CB setFlag(void *flag) { *static_cast<int *>(flag) = 1; }

int hostNode() {
  Setup s;
  int flag = 0;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  const cudaHostNodeParams call{setFlag, &flag};
  cudaGraphCreate(&graph, 0);
  cudaGraphAddHostNode(&node, graph, nullptr, 0, &call);
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, s.a);
  return flag;
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'flag' while 'cudaGraphLaunch' on 's.a' may still write it [cuda-missing-sync]
}

void graphBesideKernel() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.device);
  cudaGraphLaunch(finish(s.a), s.a);
  consume<<<4, 256, 0, s.b>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' on 's.b' reads memory that 'cudaGraphLaunch' on 's.a' may write at the same time [cuda-stream-race]
}

float updatedGraph(cudaGraph_t replacement) {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  const cudaGraphExec_t runnable = finish(s.a);
  cudaGraphExecUpdateResultInfo outcome;
  cudaGraphExecUpdate(runnable, replacement, &outcome);
  cudaGraphLaunch(runnable, s.a);
  return s.managed[0];
}

float copyNode() {
  Setup s;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost);
  s.pinned[1] = 0;
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, s.a);
  return s.pinned[1];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[1]' while 'cudaGraphLaunch' on 's.a' may still write it [cuda-missing-sync]
}

void neverForked() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.b>>>(s.device);
  cudaEventRecord(s.done, s.b);
  cudaStreamWaitEvent(s.a, s.done);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaStreamWaitEvent' makes a stream under capture wait for an event from outside the capture, and so fails [cuda-stream-race]
  // CHECK: :[[@LINE-3]]:3: note: the event is recorded here
  finish(s.a);
}

void externalWait() {
  Setup s;
  cudaEventRecord(s.done, s.b);
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  cudaStreamWaitEvent(s.a, s.done, cudaEventWaitExternal);
  finish(s.a);
}

void forkedOutOfSight() {
  Setup s;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  unseen(s.b);
  produce<<<4, 256, 0, s.b>>>(s.device);
  follow(s.a, s.b, s.done);
  finish(s.a);
}

void neverJoined() {
  Setup s;
  cudaGraph_t graph;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  follow(s.b, s.a, s.done);
  produce<<<4, 256, 0, s.b>>>(s.device);
  cudaStreamEndCapture(s.a, &graph);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaStreamEndCapture' ends a capture whose other streams have not all been waited for, and so fails [cuda-stream-race]
}

void streamForgotten() {
  Setup s;
  cudaStreamBeginCapture(s.blocking, cudaStreamCaptureModeGlobal);
  produce<<<4, 256>>>(s.device);
  // CHECK: :[[@LINE-1]]:3: warning: 'produce' uses the legacy default stream while a blocking stream is under capture, and so fails [cuda-stream-race]
  finish(s.blocking);

  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.device);
  produce<<<4, 256>>>(s.third);
  consume<<<4, 256>>>(s.device, s.other);
  // CHECK: :[[@LINE-1]]:3: warning: 'consume' is on a stream outside the capture, so it reads memory before the captured work has written it [cuda-stream-race]
  finish(s.a);
}

float capturedOnRequest(bool usesGraph) {
  Setup s;
  if (usesGraph)
    cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  if (usesGraph)
    cudaGraphLaunch(finish(s.a), s.a);
  cudaStreamSynchronize(s.a);
  return s.managed[0];
}
