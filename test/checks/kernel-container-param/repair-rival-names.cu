// An argument that is a vector would make the launch call Thrust's algorithm of the kernel's name.
// RUN: %repair
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

struct Particles {
  thrust::device_vector<int> position{1, 2}, velocity{10, 20};
};
__global__ void advance(Particles *p) { p->position[threadIdx.x] += p->velocity[threadIdx.x]; }
__global__ void fill(thrust::device_vector<int> *cells, int first, int step) {
  (*cells)[threadIdx.x] = first + step * threadIdx.x;
}

int main() {
  Particles particles;
  fill<<<1, 2>>>(&particles.position, 3, 4);
  advance<<<1, 2>>>(&particles);
  std::printf("%d\n", int(particles.position[1]));
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include "thrust_tidy/kernel_array.h"

struct Particles {
  thrust::device_vector<int> position{1, 2}, velocity{10, 20};
};
__global__ void advance(KernelArray<int> p_position, KernelArray<int> p_velocity) { p_position[threadIdx.x] += p_velocity[threadIdx.x]; }
__global__ void fill(KernelArray<int> cells, int first, int step) {
  cells[threadIdx.x] = first + step * threadIdx.x;
}

int main() {
  Particles particles;
  fill<<<1, 2>>>(convertToKernel(particles.position), 3, 4);
  advance<<<1, 2>>>(convertToKernel(particles.position), convertToKernel(particles.velocity));
  std::printf("%d\n", int(particles.position[1]));
}
//--- output.txt
27
