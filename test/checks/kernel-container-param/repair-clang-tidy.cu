// Stock clang-tidy drops a launch with spaced chevrons, and cannot write a header.
// RUN: %repair --clang-tidy --fix-errors --windows -I %runtime --compare-only
// RUN: %run-on-gpu %t -I %runtime
//--- main.cu
#include <cstdio>
#include <thrust/device_vector.h>

struct Star { int x, y; };
struct Sky { thrust::device_vector<Star> stars; };

__global__
void zoom(thrust::device_vector<Star> *stars) {
	unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
	if (i < stars->size()) {
		stars[i].x *= 2;
		(*stars)[i].y *= 3;
	}
}

__global__ void nudge(Star *stars) { stars[threadIdx.x].x += 1; }

int main() {
	Sky sky;
	sky.stars.assign(3, Star{1, 2});
	zoom << < dim3(2), 2 >> > (sky.stars);
	zoom << <1, 4 >> >(&sky.stars);
	nudge << < 1, 3 >> > (sky.stars);
	Star last = sky.stars[2];
	std::printf("%d %d\n", last.x, last.y);
}
//--- fixed/main.cu
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust_tidy/kernel_array.h>

struct Star { int x, y; };
struct Sky { thrust::device_vector<Star> stars; };

__global__
void zoom(KernelArray<Star> stars) {
	unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
	if (i < stars.size()) {
		stars[i].x *= 2;
		stars[i].y *= 3;
	}
}

__global__ void nudge(Star *stars) { stars[threadIdx.x].x += 1; }

int main() {
	Sky sky;
	sky.stars.assign(3, Star{1, 2});
	zoom << < dim3(2), 2 >> > (sky.stars);
	zoom << <1, 4 >> >(sky.stars);
	nudge << < 1, 3 >> > (thrust::raw_pointer_cast(sky.stars.data()));
	Star last = sky.stars[2];
	std::printf("%d %d\n", last.x, last.y);
}
//--- output.txt
5 18
