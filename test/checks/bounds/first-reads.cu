// RUN: not %thrust-tidy --checks=-*,cuda-uninitialized-memory %s -- -std=c++17 | %check-messages
// A write that can only come after the read does not initialise it.
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void copy(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void copyLater(const float *in, float *out, int turn) {
  if (turn > 0)
    out[threadIdx.x] = in[threadIdx.x];
}
__global__ void step(float *cells, int turn) { cells[turn] = cells[turn - 1] + 1; }
__global__ void peek(const float *cells, float *out, int turn) { *out = cells[turn]; }
__global__ void extend(float *cells, int turn) { cells[turn + 1] = 1; }

static float *allocate() {
  float *made;
  cudaMalloc(&made, 64 * sizeof(float));
  return made;
}

void readsInFirstTurn(float *out, int turns) {
  float *previous = allocate();
  for (int turn = 0; turn < turns; ++turn) {
    copy<<<1, 64>>>(previous, out);
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 reads 'in[threadIdx.x]', which is device memory that nothing has written
    fill<<<1, 64>>>(previous);
  }
}

bool isDue();
void readsInLaterTurns(float *out, float *host, int turns) {
  float *previous = allocate();
  for (int turn = 0; turn < turns; ++turn) {
    copyLater<<<1, 64>>>(previous, out, turn);
    if (isDue())
      cudaMemcpy(host, previous, sizeof(float), cudaMemcpyDeviceToHost);
    for (int earlier = 0; earlier < turn; ++earlier)
      cudaMemcpy(host, previous, sizeof(float), cudaMemcpyDeviceToHost);
    fill<<<1, 64>>>(previous);
  }
}

void readsWhatTheLastTurnWrote(float *out) {
  float *cells = allocate();
  cudaMemset(cells, 0, sizeof(float));
  for (int turn = 0; turn < 63; ++turn) {
    peek<<<1, 1>>>(cells, out, turn);
    extend<<<1, 1>>>(cells, turn);
  }
}

void growsFromItsStart() {
  float *cells = allocate();
  cudaMemset(cells, 0, sizeof(float));
  for (int turn = 1; turn < 64; ++turn)
    step<<<1, 1>>>(cells, turn);
}

__global__ void butterfly(float *values, int stride) {
  const int low = threadIdx.x, high = low + stride;
  const float a = values[low], b = values[high];
  values[low] = a + b;
  values[high] = a - b;
}

static void transform(float *values, int length) {
  for (; length > 1; length >>= 1)
    butterfly<<<1, 32>>>(values, length / 2);
}

void padsWithNothing(const float *host, int turns) {
  float *values = allocate();
  for (int turn = 0; turn < turns; ++turn) {
    cudaMemcpy(values, host, 32 * sizeof(float), cudaMemcpyHostToDevice);
    transform(values, 64);
    // CHECK: :[[@LINE-1]]:5: warning: thread 0 of block 0 reads 'values[high]', which is device memory that nothing has written at byte 128
  }
}

__global__ void insert(unsigned *table, const unsigned *keys) {
  const unsigned key = keys[threadIdx.x], slot = key % 32;
  if (atomicCAS(table + slot, ~0U, key) == ~0U)
    table[slot + 32] = threadIdx.x;
}

__global__ void chain(volatile int *turns) {
  if (blockIdx.x > 0)
    while (turns[blockIdx.x] < 0) {}
  turns[(blockIdx.x + 1) % gridDim.x] = 1;
}

__global__ void gather(volatile float *parts, unsigned *count, float *sum) {
  parts[blockIdx.x] = 1;
  __threadfence();
  if (atomicAdd(count, 1) + 1 == gridDim.x)
    for (int block = 0; block < gridDim.x; ++block)
      *sum += parts[block];
}

void signals(const unsigned *keys, unsigned *count, float *sum) {
  insert<<<1, 32>>>(reinterpret_cast<unsigned *>(allocate()), keys);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 updates 'table + slot'
  chain<<<8, 1>>>(reinterpret_cast<int *>(allocate()));
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} reads 'turns[blockIdx.x]'
  gather<<<8, 1>>>(allocate(), count, sum);
}

__global__ void addRest(const float *values, float *sum, int n) {
  for (int i = threadIdx.x + 4096; i < n; i += blockDim.x)
    atomicAdd(sum, values[i]);
}

void onlyLargeInputsAdd(int n) {
  float *values, *sum = allocate();
  cudaMalloc(&values, n * sizeof(float));
  cudaMemset(values, 0, n * sizeof(float));
  addRest<<<1, 32>>>(values, sum, n);
  // CHECK: :[[@LINE-1]]:3: warning: the kernel updates 'sum', which is device memory that nothing has written
}

bool hasMore();
void gridIsCounted(float *out) {
  int blocks = 0;
  while (hasMore())
    ++blocks;
  copy<<<blocks, 64>>>(allocate(), out);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block {{[0-9]+}} reads 'in[threadIdx.x]'
}

void allocatesOnFirstUse(float *out) {
  static float *values;
  if (!values)
    cudaMalloc(&values, 64 * sizeof(float));
  copy<<<1, 64>>>(values, out);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 reads 'in[threadIdx.x]'
}

void readsWhatTheLastCallWrote(float *out) {
  static float *previous;
  static int turn;
  const bool first = !previous;
  if (first)
    cudaMalloc(&previous, 64 * sizeof(float));
  copyLater<<<1, 64>>>(previous, out, turn++);
  if (!first)
    copy<<<1, 64>>>(previous, out);
  fill<<<1, 64>>>(previous);
}

struct Total {
  float *sum = nullptr;
  void of(const float *values, int n, float *host) {
    if (!sum)
      cudaMalloc(&sum, sizeof(float));
    addRest<<<1, 32>>>(values, sum, n);
    cudaMemcpy(host, sum, sizeof(float), cudaMemcpyDeviceToHost);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpy' reads device memory that nothing has written
    // CHECK: :[[@LINE-48]]:15: note: this only updates what was there
  }
};
void addUp(Total &total, const float *values, int n, float *host) { total.of(values, n, host); }

void readsAsManyAsWereAdded(float *host, float *out, const float *value) {
  static float *history;
  static int used;
  if (!history)
    cudaMalloc(&history, 4096);
  cudaMemcpy(host, history, used * sizeof(float), cudaMemcpyDeviceToHost);
  copy<<<used, 1>>>(history, out);
  cudaMemcpy(history + used++, value, sizeof(float), cudaMemcpyDeviceToDevice);
}
