// RUN: not %thrust-tidy --checks=%careless %s -- -std=c++17 -arch=sm_80 | %check-messages
#include <cooperative_groups/memcpy_async.h>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_store.cuh>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

__global__ void tiles(const float *in, float *out) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> tile;
  wmma::load_matrix_sync(tile, in, 16, wmma::mem_row_major);
  wmma::store_matrix_sync(out, tile, 16, wmma::mem_row_major);
}
__global__ void blocks(const float *in, float *out) {
  float items[4];
  cub::BlockLoad<float, 32, 4>().Load(in, items);
  cub::BlockStore<float, 32, 4>().Store(out, items);
}
__global__ void warps(const float *in, float *out) {
  float items[4];
  cub::WarpLoad<float, 4>().Load(in, items);
  cub::WarpStore<float, 4>().Store(out, items);
}
__global__ void staged(const float *byGroup, const float *byPipeline, const float *byPrimitive) {
  __shared__ float stage[4];
  cooperative_groups::memcpy_async(cooperative_groups::this_thread_block(), stage, byGroup, sizeof stage);
  auto pipeline = cuda::make_pipeline();
  cuda::memcpy_async(stage, byPipeline, sizeof stage, pipeline);
  __pipeline_memcpy_async(stage, byPrimitive, sizeof stage);
}

void launches() {
  float a[256], b[256], c[256], *d;
  cudaMalloc(&d, sizeof a);
  tiles<<<1, 32>>>(a, b);
  // CHECK: :[[@LINE-1]]:20: warning: 'a' points to host memory
  // CHECK: :[[@LINE-2]]:23: warning: 'b' points to host memory
  blocks<<<1, 32>>>(a, b);
  // CHECK: :[[@LINE-1]]:21: warning: 'a' points to host memory
  // CHECK: :[[@LINE-2]]:24: warning: 'b' points to host memory
  warps<<<1, 32>>>(a, b);
  // CHECK: :[[@LINE-1]]:20: warning: 'a' points to host memory
  // CHECK: :[[@LINE-2]]:23: warning: 'b' points to host memory
  staged<<<1, 32>>>(a, b, c);
  // CHECK: :[[@LINE-1]]:21: warning: 'a' points to host memory
  // CHECK: :[[@LINE-2]]:24: warning: 'b' points to host memory
  // CHECK: :[[@LINE-3]]:27: warning: 'c' points to host memory

  tiles<<<1, 32>>>(d, d);
  blocks<<<1, 32>>>(d, d);
  warps<<<1, 32>>>(d, d);
  staged<<<1, 32>>>(d, d, d);
}
