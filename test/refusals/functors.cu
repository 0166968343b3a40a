// A functor's class stays as it is unless all that makes it and uses it can follow.
// RUN: %refuses
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <vector>

using Ints = thrust::device_vector<int>;
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

#define TAKE_CELLS cells(cells)
struct Hidden {
  Ints cells;
  Hidden(Ints &cells) : TAKE_CELLS {}
  __device__ int operator()(int i) const { return cells[i]; }
};
void hidden(Ints &cells) { each<<<1, 2>>>(Hidden(cells)); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a constructor's initialiser comes from a macro

struct Initialised {
  Ints cells, steps = Ints(2);
  __device__ int operator()(int i) const { return cells[i] + steps[i]; }
};
void initialised(Ints &cells) { each<<<1, 2>>>(Initialised{cells}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the member has an initialiser

struct Open {
  Ints &cells;
  __device__ void operator()(int i) const { cells[i] = 0; }
};
__device__ int peek(const Open &open) { return open.cells.size(); }
void open(Ints &cells) { each<<<1, 2>>>(Open{cells}); }
// CHECK: :[[@LINE-4]]:45: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because other device code uses 'cells'

struct Partial {
  Ints &cells;
  void report() const;
  __device__ void operator()(int i) const { cells[i] = 0; }
};
void partial(Ints &cells) { each<<<1, 2>>>(Partial{cells}); }
// CHECK: :[[@LINE-3]]:45: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because 'report' is defined elsewhere

struct Reassigned {
  Ints cells;
  __device__ int operator()(int i) const { return cells[i]; }
};
void reassigned(Ints &first, Ints &second) {
  Reassigned read{first};
  read.cells = second;
  each<<<1, 2>>>(read);
}
// CHECK: :[[@LINE-7]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because 'cells' does not get one value in one place

struct Handed {
  Ints cells;
  __device__ int operator()(int i) const { return cells[i]; }
};
void handed(const Handed &read) { each<<<1, 2>>>(read); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor is made far from where it runs

struct Growing {
  Ints cells;
  void grow() { cells.push_back(0); }
  __device__ int operator()(int i) const { return cells[i]; }
};
void growing(Ints &cells) { each<<<1, 2>>>(Growing{cells}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor also uses 'cells' on the host

struct Sized {
  Ints cells;
  Sized(int count) : cells(count) {}
  __device__ int operator()(int i) const { return cells[i]; }
};
void sized() { each<<<1, 2>>>(Sized(2)); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because a constructor does not take the container

template <class Vector> struct Deduced {
  Vector cells;
  Deduced(const Vector &cells) : cells(cells) {}
  __device__ int operator()(int i) const { return cells[i]; }
};
void deduced(Ints &cells) { each<<<1, 2>>>(Deduced(cells)); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor's template arguments are deduced

struct Listed {
  std::vector<int> steps;
  __device__ int operator()(int i) const { return steps[i]; }
};
void listed() { each<<<1, 2>>>(Listed{{1, 2}}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor is not made from a named container

struct Converting {
  Ints cells;
  __device__ int operator()(int i) const { return cells[i]; }
};
void converting(thrust::device_vector<float> &cells) { each<<<1, 2>>>(Converting{cells}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor converts the elements

struct Joint {
  Ints cells, *const spare;
  __device__ int operator()(int i) const { return cells[i]; }
};
void joint(Ints &cells) { each<<<1, 2>>>(Joint{cells, nullptr}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because one declaration declares several members

struct Options { Ints steps; };
struct Configured {
  Options options;
  __device__ int operator()(int i) const { return options.steps[i]; }
};
void configured() { each<<<1, 2>>>(Configured{Options{Ints(2)}}); }
// CHECK: :[[@LINE-3]]:59: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because 'options' cannot be copied to the GPU as it is

template <class Vector> struct Generic {
  Vector cells;
  __device__ int operator()(int i) const { return cells[i]; }
};
void generic(Ints &cells, int *raw) { each<<<1, 2>>>(Generic<Ints>{cells}), each<<<1, 2>>>(Generic<int *>{raw}); }
// CHECK: :[[@LINE-3]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the member's type is a parameter of the template

struct Scratch {
  Ints cells;
  Scratch(const Ints &cells) : cells(cells) {}
  __device__ void operator()(int i) { cells[i] = 0; }
};
void scratch(const Ints &cells) { each<<<1, 2>>>(Scratch(cells)); }
// CHECK: :[[@LINE-3]]:39: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor writes to its own copy of the container

struct Peeking {
  const int *steps;
  int first() const { return steps[0]; }
  __device__ int operator()(int i) const { return steps[i]; }
};
void peeking() {
  int steps[2] = {1, 2};
  each<<<1, 2>>>(Peeking{steps});
}
// CHECK: :[[@LINE-6]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor also uses the pointer on the host

struct Grid {
  Ints cells;
  __device__ void clear(int i) { cells[i] = 0; }
};
struct Whole {
  Grid &grid;
  __device__ void operator()(int i) const { grid.clear(i); }
};
void whole(Grid &grid) { each<<<1, 2>>>(Whole{grid}); }
// CHECK: :[[@LINE-7]]:34: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor needs 'grid' as a whole

struct Kept {
  Grid &grid;
  __device__ int operator()(int i) const { return grid.cells[i]; }
};
int kept(Grid &grid) {
  auto first = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), Kept{grid});
  return thrust::reduce(thrust::device, first, first + 2);
}
// CHECK: :[[@LINE-6]]:56: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because an iterator or a wrapper keeps the functor for later

struct Mixed { std::vector<int> weights; };
struct Weigh {
  Mixed &grid;
  __device__ int operator()(int i) const { return grid.weights[i]; }
};
void weigh(Mixed &grid) { each<<<1, 2>>>(Weigh{grid}); }
// CHECK: :[[@LINE-3]]:56: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because 'grid.weights' has its elements in host memory too

typedef struct {
  Grid &grid;
  __device__ int operator()(int i) const { return grid.cells[i]; }
} Unnamed;
void unnamed() {
  Grid grid;
  each<<<1, 2>>>(Unnamed{grid});
}
// CHECK: :[[@LINE-6]]:56: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the functor's class has no name

#define END_FUNCTOR };
struct Closed {
  Grid &grid;
  __device__ int operator()(int i) const { return grid.cells[i]; }
END_FUNCTOR
void closed() {
  Grid grid;
  each<<<1, 2>>>(Closed{grid});
}
// CHECK: :[[@LINE-6]]:56: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the code is in a macro

struct Read {
  Ints cells;
  __device__ int operator()(int i) const { return cells[i]; }
};
template <class Vector> void readOld(Vector &cells) {
  Read read{cells};
  cells[0] = 1;
  each<<<1, 2>>>(read);
}
void twoContainers(Ints &cells, std::vector<int> &host) {
  readOld(cells);
  readOld(host);
}
// CHECK: :[[@LINE-11]]:51: warning: {{.*}} [cuda-host-data-in-functor]
// CHECK: no fix is offered because the same code needs two different edits
