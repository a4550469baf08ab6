// Locals of an absent header's classes are constructed beside the bind.
// RUN: %check-migration --expect missing-header --no-compile-input --no-compile

#include "tex2obj.h"
#include "matrix.h"

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data, int rows, int columns) {
  Matrix plain(rows, columns);
  MatrixOf<State> states(rows, columns);
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
