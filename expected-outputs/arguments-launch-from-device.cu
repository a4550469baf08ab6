// A kernel passes its own handle to the one that it launches.
// RUN: %check-migration -- -rdc=true | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void child(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
__global__ void parent(float *out, cudaTextureObject_t table) { child<<<1, 1>>>(out, table); }

void run(float *data) {
  table.bind(0, data);
  parent<<<1, 1>>>(data, table.object());
}
