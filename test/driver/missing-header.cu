// Classes that a missing header leaves invalid do not stop the analysis of the rest.
// RUN: %exits 2 %thrust-tidy %s -- | %check-messages
#include "absent.h"

class Declared;
template <class T> struct Queue {
  absent::mutex lock;
  T last;
  ~Queue() {}
};
struct Parser : absent::Base {
  Declared part;
  Queue<Declared> queue;
  ~Parser();
};
Parser::~Parser() {}

float firstValue() {
  static float *d;
  cudaMalloc((void **)&d, 8 * sizeof(float));
  return d[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'd' points to device memory
}
