// Macros spell the parameters and the arguments, which another function shares.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

#define PARAMETERS float *out, int count
#define ARGUMENTS out, count

__device__ void store(PARAMETERS, cudaTextureObject_t table) { out[count] = tex1Dfetch<float>(table, 0); }
__device__ void clear(PARAMETERS) { out[count] = 0; }

__global__ void copy(PARAMETERS, cudaTextureObject_t table) {
  clear(ARGUMENTS);
  store(ARGUMENTS, table);
}

void run(PARAMETERS) {
  table.bind(0, out);
  copy<<<1, 1>>>(ARGUMENTS, table.object());
}
