// The bind's offset is used, and no size is given.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> matrix;

__global__ void copy(float *out, int skip, cudaTextureObject_t matrix) { *out = tex1Dfetch<float>(matrix, skip); }

void run(float *data) {
  size_t offset = 0;
  matrix.bind(&offset, data + 3);
  copy<<<1, 1>>>(data, offset / sizeof(float), matrix.object());
  matrix.alignmentOffset(&offset);
}
