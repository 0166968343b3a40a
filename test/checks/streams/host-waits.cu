// RUN: not %thrust-tidy --checks=-*,cuda-missing-sync,cuda-stream-race %s -- -std=c++17 | %check-messages
// When the host waits, for each call of the runtime.
#include "Inputs/setup.h"
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

__device__ float table[N];
__managed__ float shared[N];
float seen;

void launch() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
  produce<<<4, 256>>>(s.managed);
  cudaDeviceSynchronize();
  seen = s.managed[0];
}

void lastElement() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  seen = s.managed[N - 1];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[N - 1]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void otherHalf() {
  Setup s;
  produce<<<2, 256, 0, s.a>>>(s.pinned);
  seen = s.pinned[N / 2];
  seen = s.pinned[N / 2 - 1];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[N / 2 - 1]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void bothRead() {
  Setup s;
  consume<<<4, 256>>>(s.pinned, s.device);
  seen = s.pinned[0];
  s.pinned[0] = 2;
  // CHECK: :[[@LINE-1]]:3: warning: the host writes 's.pinned[0]' while 'consume' on the default stream may still read it [cuda-missing-sync]
}

void managedVariable() {
  Setup s;
  produce<<<4, 256>>>(shared);
  seen = shared[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'shared[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void launchKernel() {
  Setup s;
  void *arguments[] = {&s.managed};
  cudaLaunchKernel((void *)produce, dim3(4), dim3(256), arguments, 0, s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void launchKernelAndWait() {
  Setup s;
  void *arguments[] = {&s.managed};
  cudaLaunchKernel((void *)produce, dim3(4), dim3(256), arguments, 0, s.a);
  cudaStreamSynchronize(s.a);
  seen = s.managed[0];
}

void download() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  seen = s.pinned[5];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[5]' while 'cudaMemcpyAsync' on 's.a' may still write it [cuda-missing-sync]
  cudaMemcpyAsync(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  seen = s.pageable[5];
}

void upload() {
  Setup s;
  cudaMemcpyAsync(s.device, s.pinned, Bytes, cudaMemcpyHostToDevice, s.a);
  s.pinned[5] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: the host writes 's.pinned[5]' while 'cudaMemcpyAsync' on 's.a' may still read it [cuda-missing-sync]
  cudaMemcpyAsync(s.device, s.pageable, Bytes, cudaMemcpyHostToDevice, s.a);
  s.pageable[5] = 0;
}

void inferredKind() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDefault);
  seen = s.pinned[5];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[5]' while 'cudaMemcpyAsync' on the default stream may still write it [cuda-missing-sync]
  cudaMemcpy(s.pinned, s.device, Bytes, cudaMemcpyDefault);
  seen = s.pinned[5];
}

void copyToHostWaitsForEarlierWork() {
  Setup s;
  produce<<<4, 256, 0, s.blocking>>>(s.managed);
  cudaMemcpy(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost);
  seen = s.managed[0];
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaMemcpy(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void copyOnDevice() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  cudaMemcpy(s.other, s.device, Bytes, cudaMemcpyDeviceToDevice);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void hostToHost() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.pageable, Bytes, cudaMemcpyHostToHost, s.a);
  seen = s.pinned[0];
}

void pinnedToPinned() {
  Setup s;
  float *second;
  cudaMallocHost(&second, Bytes);
  cudaMemcpyAsync(s.pinned, second, Bytes, cudaMemcpyHostToHost, s.a);
  seen = s.pinned[0];
}

void rows() {
  Setup s;
  cudaMemcpy2DAsync(s.pinned, 128, s.device, 128, 128, 32, cudaMemcpyDeviceToHost, s.a);
  seen = s.pinned[40];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[40]' while 'cudaMemcpy2DAsync' on 's.a' may still write it [cuda-missing-sync]
  cudaMemcpy2D(s.pinned, 128, s.device, 128, 128, 32, cudaMemcpyDeviceToHost);
  seen = s.pinned[40];
}

void besideTheRows() {
  Setup s;
  cudaMemcpy2DAsync(s.pinned, 128, s.device, 128, 64, 32, cudaMemcpyDeviceToHost, s.a);
  seen = s.pinned[20];
  seen = s.pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[0]' while 'cudaMemcpy2DAsync' on 's.a' may still write it [cuda-missing-sync]
}

void fromArray() {
  Setup s;
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 32, 32);
  cudaMemcpy2DFromArrayAsync(s.pinned, 128, array, 0, 0, 128, 32, cudaMemcpyDeviceToHost, s.a);
  seen = s.pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[0]' while 'cudaMemcpy2DFromArrayAsync' on 's.a' may still write it [cuda-missing-sync]
}

void fromSymbol() {
  Setup s;
  cudaMemcpyFromSymbolAsync(s.pinned, table, Bytes, 0, cudaMemcpyDeviceToHost, s.a);
  seen = s.pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[0]' while 'cudaMemcpyFromSymbolAsync' on 's.a' may still write it [cuda-missing-sync]
  cudaMemcpyFromSymbol(s.pinned, table, Bytes);
  seen = s.pinned[0];
}

void toSymbol() {
  Setup s;
  cudaMemcpyToSymbolAsync(table, s.pinned, Bytes, 0, cudaMemcpyHostToDevice, s.a);
  s.pinned[0] = 0;
  // CHECK: :[[@LINE-1]]:3: warning: the host writes 's.pinned[0]' while 'cudaMemcpyToSymbolAsync' on 's.a' may still read it [cuda-missing-sync]
  cudaMemcpyToSymbol(table, s.pinned, Bytes);
  s.pinned[0] = 0;
}

void fillAsync() {
  Setup s;
  cudaMemsetAsync(s.managed, 0, Bytes, s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'cudaMemsetAsync' on 's.a' may still write it [cuda-missing-sync]
  cudaMemset2DAsync(s.managed, 128, 0, 128, 32, s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'cudaMemset2DAsync' on 's.a' may still write it [cuda-missing-sync]
}

void fillManaged() {
  Setup s;
  cudaMemset(s.managed, 0, Bytes);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'cudaMemset' on the default stream may still write it [cuda-missing-sync]
}

void fillPinned() {
  Setup s;
  cudaMemset(s.pinned, 0, Bytes);
  seen = s.pinned[0];
}

void fillDevice() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  cudaMemset(s.device, 0, Bytes);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void prefetch() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaMemPrefetchAsync(s.managed, Bytes, {cudaMemLocationTypeHost, 0}, 0, s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void registered() {
  Setup s;
  cudaHostRegister(s.pageable, Bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  seen = s.pageable[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pageable[0]' while 'cudaMemcpyAsync' on 's.a' may still write it [cuda-missing-sync]
}

void unregisteredAgain() {
  Setup s;
  cudaHostRegister(s.pageable, Bytes, cudaHostRegisterDefault);
  cudaHostUnregister(s.pageable);
  cudaMemcpyAsync(s.pageable, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  seen = s.pageable[0];
}

void registeredVector() {
  Setup s;
  std::vector<float> values(N);
  cudaHostRegister(values.data(), Bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(values.data(), s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  seen = values[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'values[0]' while 'cudaMemcpyAsync' on 's.a' may still write it [cuda-missing-sync]
}

void registeredAndFreed() {
  Setup s;
  cudaHostRegister(s.pageable, Bytes, cudaHostRegisterDefault);
  cudaMemcpyAsync(s.device, s.pageable, Bytes, cudaMemcpyHostToDevice, s.a);
  delete[] s.pageable;
  // CHECK: :[[@LINE-1]]:3: warning: the host frees memory while 'cudaMemcpyAsync' on 's.a' may still read it [cuda-missing-sync]
}

void mapped() {
  Setup s;
  float *host, *alias;
  cudaHostAlloc(&host, Bytes, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&alias, host, 0);
  produce<<<4, 256>>>(alias);
  seen = host[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 'host[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void freeMayWait() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  cudaFree(s.device);
  seen = s.pinned[0];
  cudaMemcpyAsync(s.other, s.pinned, Bytes, cudaMemcpyHostToDevice, s.a);
  cudaFreeHost(s.pinned);
}

void destroyDoesNotWait() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventRecord(s.done, s.a);
  cudaEventDestroy(s.done);
  cudaStreamDestroy(s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void errorQueriesDoNotWait() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (cudaGetLastError() != cudaSuccess)
    return;
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void wrongStream() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaStreamSynchronize(s.b);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
  // CHECK: :[[@LINE-4]]:3: note: that work is queued here
  // CHECK: setup.h:4:39: note: it writes the memory here
  // CHECK: :[[@LINE-5]]:3: note: this wait does not cover it
  // CHECK: note: allocated by 'cudaMallocManaged' here
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaStreamSynchronize(s.a);
  seen = s.managed[0];
}

void legacyStreamCoversBlockingOnes() {
  Setup s;
  produce<<<4, 256, 0, s.blocking>>>(s.managed);
  cudaStreamSynchronize(0);
  seen = s.managed[0];
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaStreamSynchronize(cudaStreamLegacy);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void earlierRecord() {
  Setup s;
  cudaEventRecord(s.done, s.a);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventSynchronize(s.done);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventRecordWithFlags(s.done, s.a, cudaEventRecordDefault);
  cudaEventSynchronize(s.done);
  seen = s.managed[0];
}

void neverRecorded() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventSynchronize(s.done);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void onlyTheStreamWaits() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventRecord(s.done, s.a);
  cudaStreamWaitEvent(s.b, s.done);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void ignoredQuery() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaStreamQuery(s.a);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void polling() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  while (cudaStreamQuery(s.a) == cudaErrorNotReady) {}
  seen = s.managed[0];
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaEventRecord(s.done, s.a);
  if (cudaEventQuery(s.done) == cudaSuccess)
    seen = s.managed[0];
  else
    seen = s.managed[1];
    // CHECK: :[[@LINE-1]]:12: warning: the host reads 's.managed[1]' while 'produce' on 's.a' may still write it [cuda-missing-sync]
}

void storedStatus() {
  Setup s;
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaError_t status;
  do
    status = cudaStreamQuery(s.a);
  while (status != cudaSuccess);
  seen = s.managed[0];
}

void hostLibraries() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  std::memcpy(s.pageable, s.managed, Bytes);
  // CHECK: :[[@LINE-1]]:27: warning: the host reads 's.managed' while 'produce' on the default stream may still write it [cuda-missing-sync]
  produce<<<4, 256>>>(s.managed);
  seen = std::accumulate(s.managed, s.managed + N, 0.f);
  // CHECK: :[[@LINE-1]]:26: warning: the host reads 's.managed' while 'produce' on the default stream may still write it [cuda-missing-sync]
  produce<<<4, 256>>>(s.managed);
  std::fill(s.managed, s.managed + N, 0.f);
  // CHECK: :[[@LINE-1]]:13: warning: the host reads 's.managed' while 'produce' on the default stream may still write it [cuda-missing-sync]
  produce<<<4, 256>>>(s.managed);
  std::fwrite(s.managed, 4, N, stdout);
  // CHECK: :[[@LINE-1]]:15: warning: the host reads 's.managed' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void printedAddress() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  std::printf("%p\n", s.managed);
  std::printf("%f\n", s.managed[0]);
  // CHECK: :[[@LINE-1]]:23: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
}

void refilledInEachTurn() {
  Setup s;
  for (int turn = 0; turn < 8; ++turn) {
    s.pinned[0] = turn;
    // CHECK: :[[@LINE-1]]:5: warning: the host writes 's.pinned[0]' while 'cudaMemcpyAsync' on 's.a' may still read it [cuda-missing-sync]
    cudaMemcpyAsync(s.device, s.pinned, Bytes, cudaMemcpyHostToDevice, s.a);
  }
}

void doubleBuffered() {
  Setup s;
  cudaStream_t streams[] = {s.a, s.b};
  for (int turn = 0; turn < 8; ++turn) {
    int half = turn % 2 * N / 2;
    cudaStreamSynchronize(streams[turn % 2]);
    s.pinned[half] = turn;
    cudaMemcpyAsync(s.device + half, s.pinned + half, Bytes / 2, cudaMemcpyHostToDevice, streams[turn % 2]);
  }
}

void show(void *data) { seen = *static_cast<float *>(data); }
void showWithStatus(cudaStream_t, cudaError_t, void *data) { seen = *static_cast<float *>(data); }
void clear(void *data) { *static_cast<float *>(data) = 0; }

void callbackInOrder() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  cudaLaunchHostFunc(s.a, show, s.pinned);
  cudaStreamAddCallback(s.a, showWithStatus, s.pinned, 0);
  cudaStreamSynchronize(s.a);
}

void callbackOnOtherStream() {
  Setup s;
  cudaMemcpyAsync(s.pinned, s.device, Bytes, cudaMemcpyDeviceToHost, s.a);
  cudaStreamAddCallback(s.b, showWithStatus, s.pinned, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaStreamAddCallback' on 's.b' reads memory that 'cudaMemcpyAsync' on 's.a' may write at the same time [cuda-stream-race]
}

void callbackWrites() {
  Setup s;
  cudaLaunchHostFunc(s.a, clear, s.pageable);
  seen = s.pageable[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pageable[0]' while 'cudaLaunchHostFunc' on 's.a' may still write it [cuda-missing-sync]
}

void callbackOutlivesVariable() {
  Setup s;
  float value = 1;
  // CHECK: :[[@LINE-1]]:9: warning: the function returns, and its variable is gone, while 'cudaLaunchHostFunc' on 's.a' may still read it [cuda-missing-sync]
  cudaLaunchHostFunc(s.a, show, &value);
}

void captured() {
  Setup s;
  cudaGraph_t graph;
  cudaStreamBeginCapture(s.a, cudaStreamCaptureModeGlobal);
  produce<<<4, 256, 0, s.a>>>(s.managed);
  cudaStreamEndCapture(s.a, &graph);
  seen = s.managed[0];
}

void elsewhere();

void unseenCodeMayWait() {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  elsewhere();
  seen = s.managed[0];
}

void flagThatIsPolled() {
  Setup s;
  produce<<<4, 256>>>(s.pinned);
  while (*static_cast<volatile float *>(s.pinned) == 0) {}
}

void sameTestTwice(bool onGpu) {
  Setup s;
  if (onGpu)
    produce<<<4, 256>>>(s.managed);
  if (onGpu)
    cudaDeviceSynchronize();
  seen = s.managed[0];
}

void waitOnTheOtherBranch(bool quick) {
  Setup s;
  produce<<<4, 256>>>(s.managed);
  if (quick)
    seen = s.managed[0];
    // CHECK: :[[@LINE-1]]:12: warning: the host reads 's.managed[0]' while 'produce' on the default stream may still write it [cuda-missing-sync]
  else
    cudaDeviceSynchronize();
}

struct Scoped {
  cudaStream_t stream;
  Scoped() { cudaStreamCreate(&stream); }
  ~Scoped() { cudaStreamSynchronize(stream); }
  operator cudaStream_t() const { return stream; }
};

void wrapper() {
  Setup s;
  {
    Scoped own;
    produce<<<4, 256, 0, own>>>(s.managed);
  }
  seen = s.managed[0];
  Scoped open;
  produce<<<4, 256, 0, open>>>(s.managed);
  seen = s.managed[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.managed[0]' while 'produce' on 'open' may still write it [cuda-missing-sync]
}

struct Job { int count; float *out; };
__global__ void work(Job *job) { job->out[threadIdx.x] = job->count; }

void fieldsOfManagedObject() {
  Setup s;
  Job *job;
  cudaMallocManaged(&job, sizeof(Job));
  job->count = 1;
  job->out = s.device;
  work<<<1, 32>>>(job);
  seen = job->count;
  job->count = 2;
  // CHECK: :[[@LINE-1]]:3: warning: the host writes 'job->count' while 'work' on the default stream may still read it [cuda-missing-sync]
}

__global__ void scatter(float *out, const int *where) { out[1 + where[threadIdx.x]] = 1; }

void dataChooseOtherCells() {
  Setup s;
  int *where;
  cudaMalloc(&where, 128);
  cudaMemset(where, 0, 128);
  scatter<<<1, 32>>>(s.pinned, where);
  seen = s.pinned[0];
}

__global__ void maybe(float *out, bool writes) { if (writes) out[threadIdx.x] = 1; }

void argumentSaysNo() {
  Setup s;
  maybe<<<1, 32>>>(s.pinned, false);
  seen = s.pinned[0];
  maybe<<<1, 32>>>(s.pinned, true);
  seen = s.pinned[0];
  // CHECK: :[[@LINE-1]]:10: warning: the host reads 's.pinned[0]' while 'maybe' on the default stream may still write it [cuda-missing-sync]
}
