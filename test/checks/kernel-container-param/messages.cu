// RUN: not %thrust-tidy --checks=-*,cuda-kernel-container-param %s -- -std=c++17 | %check-messages
#include <map>
#include <thrust/device_vector.h>
#include <thrust/universal_vector.h>
#include <vector>

using Ints = thrust::device_vector<int>;

__global__ void byReference(Ints &values) {}
// CHECK: :[[@LINE-1]]:35: warning: kernel parameter 'values' refers to a 'thrust::device_vector', which is a host object even though its elements are not [cuda-kernel-container-param]
// CHECK: :[[@LINE+2]]:59: note: passed here
// CHECK: note: fix: pass a 'KernelArray'
void launchByReference(Ints &v) { (byReference<<<1, 1>>>( v)); }

__global__ void onHost(std::vector<int> *) {}
// CHECK: :[[@LINE-1]]:42: warning: kernel parameter 1 points to a 'std::vector', whose elements are in host memory
// CHECK: note: unsafe fix: copy the elements to the device

__global__ void notAnArray(std::map<int, int> table) {}
// CHECK: :[[@LINE-1]]:47: warning: kernel parameter 'table' is a 'std::map'
// CHECK: no fix is offered because a 'KernelArray' cannot stand for this container

__global__ void grows(Ints &values) { values.push_back(1); }
// CHECK: :[[@LINE-1]]:29: warning:
// CHECK: no fix is offered because the code uses 'push_back', which a view lacks

__global__ void jagged(Ints *rows) { rows[blockIdx.x][0] = 1; }
// CHECK: :[[@LINE-1]]:30: warning:
// CHECK: no fix is offered because the code indexes an array of containers

__global__ void fancy(Ints &values) { thrust::device_ptr<int> first = values.data(); }
// CHECK: :[[@LINE-1]]:29: warning:
// CHECK: no fix is offered because the code needs a Thrust pointer or iterator

__global__ void pointedTo(Ints &values) {}
// CHECK: :[[@LINE-1]]:33: warning:
// CHECK: no fix is offered because the use of the kernel on line [[@LINE+1]] may depend on its signature
void (*chosen)(Ints &) = pointedTo;



#define FIRST (*values)[0]
__global__ void throughMacro(Ints *values) { FIRST = 1; }
// CHECK: :[[@LINE-1]]:36: warning:
// CHECK: no fix is offered because the code is in a macro

struct Grid {
  Ints cells;
  int *raw;
  __device__ int at(int i) const { return cells[i]; }
};
__global__ void throughMethod(Grid grid, int *out) { *out = grid.at(0); }
// CHECK: :[[@LINE-1]]:36: warning: kernel parameter 'grid' reaches the member 'cells', a 'thrust::device_vector'
// CHECK: note: declared here
__global__ void onlyCarried(Grid grid) { grid.raw[0] = 1; }

__global__ void takesPointer(float *values) {}
void launchPointers(thrust::device_vector<float> &v, Ints &other) {
  takesPointer<<<1, 1>>>(v);
  // CHECK: :[[@LINE-1]]:26: warning: a 'thrust::device_vector' is passed where kernel 'takesPointer' takes a raw pointer
  // CHECK: note: fix: pass the address with 'thrust::raw_pointer_cast'
  takesPointer<<<1, 1>>>(other.data());
  // CHECK: :[[@LINE-1]]:26: warning: a Thrust pointer or iterator is passed
  // CHECK: no fix is offered because the elements are not of the type that the kernel takes
  takesPointer<<<1, 1>>>(thrust::raw_pointer_cast(v.data()));
}

__global__ void devicePointer(thrust::device_ptr<int> values) {}
template <class T> __global__ void anything(T value) {}
void launchAnything(Ints &v) { anything<<<1, 1>>>(v.data()); }

// Both the object and its elements can be in managed memory.
__global__ void managed(thrust::universal_vector<int> *values) {}
void launchManaged(thrust::universal_vector<int> *values) { managed<<<1, 1>>>(values); }
