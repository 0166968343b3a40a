// RUN: %refuses
float *device, *pinned;

// A wait at the end of the loop would be skipped.
void skips(cudaStream_t stream) {
  cudaMalloc(&device, 16);
  cudaMallocHost(&pinned, 4);
  for (int turn = 0; turn < 4; ++turn) {
    *pinned = turn;
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} [cuda-missing-sync]
    // CHECK: note: wait for that work first
    cudaMemcpyAsync(device + turn, pinned, 4, cudaMemcpyHostToDevice, stream);
    if (turn % 2)
      continue;
    cudaMemsetAsync(device + turn, 0, 4, stream);
  }
}

void oneStatement(cudaStream_t stream) {
  cudaMalloc(&device, 4);
  cudaMallocHost(&pinned, 4);
  *pinned = 1;
  if (cudaMemcpyAsync(device, pinned, 4, cudaMemcpyHostToDevice, stream) == cudaSuccess && ++*pinned)
    // CHECK: :[[@LINE-1]]:94: warning: {{.*}} [cuda-missing-sync]
    // CHECK: note: wait for that work first
    return;
}
