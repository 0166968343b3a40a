// RUN: %repair
//--- main.cu
#include <cstdio>
#define CHECKED(call) do { if ((call) != cudaSuccess) return 1; } while (0)

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int value) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = value;
}

cudaStream_t stream;
int *device, *pinned;

void streamWait() {
  produce<<<1, 32, 0, stream>>>(device, 1);
  cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, stream);
  std::printf("%d\n", *pinned);
}

void nameOutOfScope() {
  {
    cudaStream_t own = stream;
    produce<<<1, 32, 0, own>>>(device, 2);
    cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, own);
  }
  std::printf("%d\n", *pinned);
}

int deviceWaitInMacro() {
  produce<<<1, 32>>>(pinned, 3);
  CHECKED(cudaGetLastError());
  std::printf("%d\n", *pinned);
  return 0;
}

void waitInEachTurn() {
  produce<<<1, 32, 0, stream>>>(device, 9);
  for (int turn = 0; turn < 3; ++turn) {
    *pinned = turn;
    cudaMemcpyAsync(device + turn, pinned, sizeof(int), cudaMemcpyHostToDevice, stream);
  }
  int all[3];
  cudaStreamSynchronize(stream);
  cudaMemcpy(all, device, sizeof all, cudaMemcpyDeviceToHost);
  std::printf("%d %d %d\n", all[0], all[1], all[2]);
}

int main() {
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&device, 32 * sizeof(int));
  cudaMallocHost(&pinned, 32 * sizeof(int));
  streamWait();
  nameOutOfScope();
  const int status = deviceWaitInMacro();
  waitInEachTurn();
  return status;
}
//--- fixed/main.cu
#include <cstdio>
#define CHECKED(call) do { if ((call) != cudaSuccess) return 1; } while (0)

// Takes some milliseconds, so that the host gets ahead of it.
__global__ void produce(int *out, int value) {
  for (long long start = clock64(); clock64() - start < 50000000;) {}
  out[threadIdx.x] = value;
}

cudaStream_t stream;
int *device, *pinned;

void streamWait() {
  produce<<<1, 32, 0, stream>>>(device, 1);
  cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  std::printf("%d\n", *pinned);
}

void nameOutOfScope() {
  {
    cudaStream_t own = stream;
    produce<<<1, 32, 0, own>>>(device, 2);
    cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, own);
  }
  cudaDeviceSynchronize();
  std::printf("%d\n", *pinned);
}

int deviceWaitInMacro() {
  produce<<<1, 32>>>(pinned, 3);
  CHECKED(cudaGetLastError());
  CHECKED(cudaDeviceSynchronize());
  std::printf("%d\n", *pinned);
  return 0;
}

void waitInEachTurn() {
  produce<<<1, 32, 0, stream>>>(device, 9);
  for (int turn = 0; turn < 3; ++turn) {
    *pinned = turn;
    cudaMemcpyAsync(device + turn, pinned, sizeof(int), cudaMemcpyHostToDevice, stream);
    cudaStreamSynchronize(stream);
  }
  int all[3];
  cudaStreamSynchronize(stream);
  cudaMemcpy(all, device, sizeof all, cudaMemcpyDeviceToHost);
  std::printf("%d %d %d\n", all[0], all[1], all[2]);
}

int main() {
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&device, 32 * sizeof(int));
  cudaMallocHost(&pinned, 32 * sizeof(int));
  streamWait();
  nameOutOfScope();
  const int status = deviceWaitInMacro();
  waitInEachTurn();
  return status;
}
//--- output.txt
1
2
3
0 1 2
