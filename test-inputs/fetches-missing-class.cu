// Locals of an absent header's classes are constructed beside the bind.
// RUN: %check-migration --expect missing-header --no-compile-input --no-compile

#include "matrix.h"

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data, int rows, int columns) {
  Matrix plain(rows, columns);
  MatrixOf<State> states(rows, columns);
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
