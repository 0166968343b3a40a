// RUN: not %thrust-tidy --checks=-*,cuda-uninitialized-memory %s -- -std=c++17 | %check-messages
// A store that depends on a test of the data leaves the other cells unwritten.
template <typename T> static T *allocate(int count = 64) {
  T *made;
  cudaMalloc(&made, count * sizeof(T));
  return made;
}
template <typename T> static void fetch(T *host, const T *device, int count = 64) {
  cudaMemcpy(host, device, count * sizeof(T), cudaMemcpyDeviceToHost);
}
template <typename T> __global__ void copy(const T *in, T *out) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void mark(const float *values, int *flags) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 0;
  if (fabsf(values[threadIdx.x]) > 1)
    flags[threadIdx.x] = 1;
}
int *published;
void flags(const float *values, int *host) {
  int *flags = published = allocate<int>();
  mark<<<1, 64>>>(values, flags);
  host[0] = 0;
  fetch(host, flags);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' reads device memory that is written only for some data
  // CHECK: :[[@LINE-10]]:7: note: the data decide here whether a thread writes
  // CHECK: :[[@LINE-10]]:5: note: a cell keeps its old bytes unless this writes it
}
void clearedFlags(const float *values, int *host) {
  int *flags = allocate<int>();
  cudaMemset(flags, 0, 64 * sizeof(int));
  mark<<<1, 64>>>(values, flags);
  fetch(host, flags);
}

__global__ void compare(const int *a, const int *b, bool *same) {
  if (a[threadIdx.x] < b[threadIdx.x])
    *same = false;
  else if (a[threadIdx.x] > b[threadIdx.x])
    *same = false;
}
__global__ void search(const int *rows, int *found) {
  bool has = false;
  for (int column = 0; column < 8; ++column)
    if (rows[threadIdx.x * 8 + column] == 7)
      has = true;
  if (has)
    found[threadIdx.x] = 1;
}
__global__ void heads(const int *keys, int *head) {
  if (threadIdx.x == 0 || keys[threadIdx.x] != keys[threadIdx.x - 1])
    head[threadIdx.x] = 1;
}
void otherFlags(const int *a, const int *b, bool *answer, int *host) {
  bool *same = allocate<bool>(1);
  compare<<<1, 64>>>(a, b, same);
  fetch(answer, same, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' reads device memory that is written only for some data
  int *found = allocate<int>(), *head = allocate<int>();
  search<<<1, 64>>>(a, found);
  fetch(host, found);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' reads device memory that is written only for some data
  heads<<<1, 64>>>(a, head);
  fetch(host, head, 1);
  fetch(host, head);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' reads device memory that is written only for some data
}

__global__ void positives(const int *in, int *out) {
  if (in[threadIdx.x] > 0)
    out[threadIdx.x] = in[threadIdx.x];
}
__global__ void others(const int *in, int *out) {
  if (in[threadIdx.x] <= 0)
    out[threadIdx.x] = -in[threadIdx.x];
}
__global__ void copyPositives(const int *in, const int *kept, int *out) {
  out[threadIdx.x] = in[threadIdx.x] > 0 ? kept[threadIdx.x] : 0;
}
void values(const int *in, int *out, int *host) {
  int *kept = allocate<int>();
  positives<<<1, 64>>>(in, kept);
  // The host may look only at the right elements, as this kernel does.
  fetch(host, kept);
  copyPositives<<<1, 64>>>(in, kept, out);
  copy<<<1, 64>>>(kept, out);
  // CHECK: :[[@LINE-1]]:3: warning: thread 0 of block 0 reads 'in[threadIdx.x]', which is device memory that is written only for some data
}
void bothSigns(const int *in, int *out) {
  int *kept = allocate<int>();
  positives<<<1, 64>>>(in, kept);
  others<<<1, 64>>>(in, kept);
  copy<<<1, 64>>>(kept, out);
}

// Each of these may well write every cell that is read.
__global__ void compact(const int *in, int *out, int *count) {
  if (in[threadIdx.x] > 0)
    out[atomicAdd(count, 1)] = 1;
}
__global__ void upToLength(const int *lengths, int *out) {
  if (threadIdx.x < lengths[blockIdx.x])
    out[threadIdx.x] = 1;
}
__global__ void gather(const int *indices, const int *table, int *out) {
  if (indices[threadIdx.x] < 100)
    out[threadIdx.x] = table[indices[threadIdx.x]];
}
__global__ void firstMatch(const int *rows, int *out) {
  for (int column = 0; column < 8; ++column)
    if (rows[threadIdx.x * 8 + column] > 0) {
      out[threadIdx.x] = column;
      break;
    }
}
__global__ void winner(const int *in, const int *best, int *out) {
  if (in[blockIdx.x * 8 + threadIdx.x] == best[blockIdx.x])
    out[blockIdx.x] = threadIdx.x;
}
__global__ void ofClass(const int *labels, int label, int *out) {
  if (labels[threadIdx.x] == label)
    out[threadIdx.x] = label * 2;
}
__global__ void orFail(const int *in, int *out, int *failed) {
  if (in[threadIdx.x] < 0)
    *failed = 1;
  else
    out[threadIdx.x] = in[threadIdx.x];
}
__global__ void afterLoop(volatile int *in, int *out) {
  while (in[threadIdx.x] > 0) {}
  out[threadIdx.x] = 1;
}
void covered(int *in, int *more, int *out, int classes) {
  int *a = allocate<int>(), *b = allocate<int>(), *c = allocate<int>(), *d = allocate<int>();
  int *e = allocate<int>(), *f = allocate<int>(), *g = allocate<int>(), *h = allocate<int>();
  compact<<<1, 64>>>(in, a, more);
  copy<<<1, 64>>>(a, out);
  upToLength<<<1, 64>>>(in, b);
  copy<<<1, 64>>>(b, out);
  gather<<<1, 64>>>(in, more, c);
  copy<<<1, 64>>>(c, out);
  firstMatch<<<1, 64>>>(in, d);
  copy<<<1, 64>>>(d, out);
  winner<<<64, 8>>>(in, more, e);
  copy<<<1, 64>>>(e, out);
  for (int label = 0; label < classes; ++label)
    ofClass<<<1, 64>>>(in, label, f);
  copy<<<1, 64>>>(f, out);
  orFail<<<1, 64>>>(in, g, more);
  copy<<<1, 64>>>(g, out);
  afterLoop<<<1, 64>>>(in, h);
  copy<<<1, 64>>>(h, out);
}

__global__ void start(const int *alive, int *ages, int first) {
  if (alive[threadIdx.x])
    ages[threadIdx.x] = first;
}
__global__ void grow(const int *alive, int *ages) {
  if (alive[threadIdx.x])
    ages[threadIdx.x] += 1;
}
void onlyTheLiving(const int *alive, int *host) {
  int *zeros = allocate<int>(), *ones = allocate<int>();
  start<<<1, 64>>>(alive, zeros, 0);
  fetch(host, zeros);
  start<<<1, 64>>>(alive, ones, 1);
  grow<<<1, 64>>>(alive, ones);
  fetch(host, ones);
}

__global__ void eitherWay(const int *kinds, int *references) {
  if (kinds[threadIdx.x] == 0)
    references[threadIdx.x] = 1;
  else
    references[threadIdx.x] = 1;
}
__global__ void validate(const int *in, int *failed, int *code) {
  if (in[threadIdx.x] < 0) {
    *failed = 1;
    *code = 7;
  }
}
void knownToBeWritten(const int *in, int *failed, int *host) {
  int *references = allocate<int>(), *code = allocate<int>(1), hasFailed;
  eitherWay<<<1, 64>>>(in, references);
  fetch(host, references);
  validate<<<1, 64>>>(in, failed, code);
  fetch(&hasFailed, failed, 1);
  if (hasFailed)
    fetch(host, code, 1);
}
