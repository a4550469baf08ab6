// The kernels of one table take the same handles, and so does its type.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
__global__ void clear(float *out, cudaTextureObject_t) { *out = 0; }

typedef void (*Kernel)(float *, cudaTextureObject_t);
static const Kernel kernels[] = {copy, &clear};

void run(float *data, int which) {
  table.bind(0, data);
  kernels[which]<<<1, 1>>>(data, table.object());
}
