constexpr int N = 1024;
constexpr size_t Bytes = N * sizeof(float);

__global__ void produce(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void consume(float *in, float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x]; }

// Memory of each kind, two non-blocking streams and two blocking ones.
struct Setup {
  float *device, *other, *third, *pinned, *managed, *pageable;
  cudaStream_t a, b, blocking, blocking2;
  cudaEvent_t done;
  Setup() {
    cudaMalloc(&device, Bytes);
    cudaMalloc(&other, Bytes);
    cudaMalloc(&third, Bytes);
    cudaMallocHost(&pinned, Bytes);
    cudaMallocManaged(&managed, Bytes);
    pageable = new float[N];
    cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
    cudaStreamCreateWithPriority(&b, cudaStreamNonBlocking, 0);
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithFlags(&blocking2, cudaStreamDefault);
    cudaEventCreate(&done);
  }
};
