// RUN: not %thrust-tidy --checks=-*,cuda-symbol-misuse %s -- -std=c++17 | %check-messages
#include <cstdio>

struct Settings { int scale, bias; };
__constant__ Settings settings;
__constant__ float weights[8];
__device__ int counter;
__device__ float *buffer;
__device__ const int limit = 4;
__device__ __managed__ int shared;
#define UNIFIED __managed__ __device__
UNIFIED int alsoShared;

__global__ void use(float *out) {
  *out = weights[counter] * settings.scale + *buffer + limit + shared + alsoShared;
}

int readAndWritten() {
  counter = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes the '__device__' variable 'counter', which does not change it on the device
  // CHECK: :[[@LINE-14]]:16: note: 'counter' is declared here
  // CHECK: :[[@LINE-3]]:3: note: set it with 'cudaMemcpyToSymbol'
  settings.bias += 1;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes the '__constant__' variable 'settings', which does not change it on the device
  // CHECK: :[[@LINE-20]]:23: note: 'settings' is declared here
  // CHECK: :[[@LINE-3]]:3: note: set it with 'cudaMemcpyToSymbol'
  shared = alsoShared + limit + sizeof(weights);
  return weights[2];
  // CHECK: :[[@LINE-1]]:10: warning: host code reads the '__constant__' variable 'weights', and does not get the device's value
  // CHECK: :[[@LINE-24]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-3]]:10: note: copy it with 'cudaMemcpyFromSymbol'
}

void addressPassed(float *host) {
  cudaMemcpy(weights, host, sizeof(weights), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: 'cudaMemcpy' is given the host's address of the '__constant__' variable 'weights', which is not where the device keeps it
  // CHECK: :[[@LINE-31]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-3]]:14: note: fix: copy with 'cudaMemcpyToSymbol'
  cudaMemset(&counter, 0, sizeof(int));
  // CHECK: :[[@LINE-1]]:15: warning: 'cudaMemset' is given the host's address of the '__device__' variable 'counter', which is not where the device keeps it
  // CHECK: :[[@LINE-34]]:16: note: 'counter' is declared here
  // CHECK: :[[@LINE-3]]:15: note: get its address on the device from 'cudaGetSymbolAddress'
  cudaMalloc(&buffer, 64);
  // CHECK: :[[@LINE-1]]:15: warning: 'cudaMalloc' is given the host's address of the '__device__' variable 'buffer', which is not where the device keeps it
  // CHECK: :[[@LINE-37]]:19: note: 'buffer' is declared here
  // CHECK: :[[@LINE-3]]:15: note: get its address on the device from 'cudaGetSymbolAddress'
  use<<<1, 1>>>(weights + 1);
  // CHECK: :[[@LINE-1]]:17: warning: 'use' is given the host's address of the '__constant__' variable 'weights', which is not where the device keeps it
  // CHECK: :[[@LINE-43]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-3]]:17: note: get its address on the device from 'cudaGetSymbolAddress'
}

static void clear(void *where) { cudaMemset(where, 0, 4); }
template <class T> void set(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }
void throughHelpers() {
  clear(&counter);
  // CHECK: :[[@LINE-1]]:10: warning: 'cudaMemset' is given the host's address of the '__device__' variable 'counter', which is not where the device keeps it
  // CHECK: :[[@LINE-5]]:34: note: used here
  // CHECK: :[[@LINE-52]]:16: note: 'counter' is declared here
  // CHECK: :[[@LINE-4]]:10: note: get its address on the device from 'cudaGetSymbolAddress'
  set(counter, 3);
  float *alias = weights;
  // CHECK: :[[@LINE-1]]:18: warning: 'use' is given the host's address of the '__constant__' variable 'weights', which is not where the device keeps it
  // CHECK: :[[@LINE+3]]:3: note: used here
  // CHECK: :[[@LINE-59]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-4]]:18: note: get its address on the device from 'cudaGetSymbolAddress'
  use<<<1, 1>>>(alias);
}

void symbolArguments(float *host, float *device) {
  cudaMemcpyToSymbol(&settings, host, sizeof(Settings));
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' is given a pointer to the '__constant__' variable 'settings' instead of the variable
  // CHECK: :[[@LINE-68]]:23: note: 'settings' is declared here
  // CHECK: :[[@LINE-3]]:22: note: fix: pass the variable itself
  cudaMemcpyToSymbol("weights", host, 32);
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' is given a string instead of a variable
  // CHECK: :[[@LINE-71]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-3]]:22: note: fix: pass the variable itself
  cudaMemcpyToSymbol(weights + 4, host, 16);
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' is given a part of the '__constant__' variable 'weights' instead of the variable
  // CHECK: :[[@LINE-75]]:20: note: 'weights' is declared here
  // CHECK: :[[@LINE-3]]:22: note: pass the variable itself, and the part's position as the offset
  cudaMemcpyToSymbol(settings.bias, host, 4);
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' is given a part of the '__constant__' variable 'settings' instead of the variable
  // CHECK: :[[@LINE-80]]:23: note: 'settings' is declared here
  // CHECK: :[[@LINE-3]]:22: note: pass the variable itself, and the part's position as the offset
  cudaMemcpyToSymbol(device, host, 32);
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' takes a '__device__' or '__constant__' variable, which 'device' is not
  // CHECK: :[[@LINE-19]]:42: note: 'device' is declared here
  // CHECK: :[[@LINE-3]]:22: note: use 'cudaMemcpy' for memory that a pointer points to
  cudaMemcpyFromSymbol(weights, host, 32);
  // CHECK: :[[@LINE-1]]:33: warning: 'cudaMemcpyFromSymbol' takes a '__device__' or '__constant__' variable, which 'host' is not
  // CHECK: :[[@LINE-23]]:29: note: 'host' is declared here
  // CHECK: :[[@LINE-3]]:33: note: use 'cudaMemcpy' for memory that a pointer points to
  cudaMemcpyToSymbol(buffer, host, 8 * sizeof(float));
  // CHECK: :[[@LINE-1]]:22: warning: 'cudaMemcpyToSymbol' copies more bytes than the '__device__' variable 'buffer' has: the symbol is the pointer, not what it points to
  // CHECK: :[[@LINE-89]]:19: note: 'buffer' is declared here
  // CHECK: :[[@LINE-3]]:22: note: copy the data with 'cudaMemcpy', and only the pointer with this call
}

void rightSymbolArguments(float *host, float *device) {
  cudaMemcpyToSymbol(weights, host, 16, 16);
  cudaMemcpyToSymbol((const void *)&settings, host, sizeof(Settings));
  cudaMemcpyToSymbol(buffer, &device, sizeof(device));
  cudaMemcpyFromSymbol(host, weights, 32);
  cudaGetSymbolAddress((void **)&device, weights);
  use<<<1, 1>>>(device);
}

__device__ int mirrored;
void hostCopyIsUploaded() {
  mirrored = 2;
  cudaMemcpyToSymbol(mirrored, &mirrored, sizeof(int));
}

#define MANAGED __managed__
MANAGED __device__ bool again;
__device__ MANAGED int rounds;
int managedByMacro() { return again ? rounds : 0; }

#define REAL float
__device__ REAL residual;
__global__ void iterate() { again = --rounds > 0, residual = 0; }
float typeByMacro() { return residual; }
// CHECK: :[[@LINE-1]]:30: warning: host code reads the '__device__' variable 'residual'
