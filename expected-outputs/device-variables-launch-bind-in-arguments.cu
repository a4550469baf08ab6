// Arguments are evaluated in any order, so a handle beside a bind could be stale.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__global__ void copy(float *out, int skip) { *out = tex1Dfetch<float>(table_object, skip); }

int bindAndAlign(float *data) {
  size_t offset;
  table.bind(&offset, data);
  return offset / sizeof(float);
}

void run(float *data) { copy<<<1, 1>>>(data, bindAndAlign(data)); }
