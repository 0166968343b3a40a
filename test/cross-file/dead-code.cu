// A function that nothing calls stores nothing, but only for the code that does run.
// RUN: not %thrust-tidy %s -- | %check-messages

struct Matrix {
  void allocate() { cudaMalloc(&cells, 4 * sizeof(float)); }
  void wrap(float *other) { cells = other; }
  float forWrappedMemory() const { return cells[1]; }
  float *cells;
};
Matrix matrices[2];

int main(int count, char **) {
  matrices[count].allocate();
  return matrices[1].cells[0];
  // CHECK: :[[@LINE-1]]:10: warning: 'matrices[1].cells' points to device memory
}
