// Built-in variables are declared again, for an editor's sake.
// RUN: %check-migration --no-compile | not grep warning:

#include "tex2obj.h"
extern const dim3 blockDim;
extern const uint3 threadIdx;

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) {
  out[threadIdx.x] = tex1Dfetch<float>(table, threadIdx.x + blockDim.x);
}

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
