// An #if stands inside the parameters and the arguments.
// RUN: %check-migration --also-flags -DCOUNTED | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out
#ifdef COUNTED
                     , int *count
#endif
                     , cudaTextureObject_t table) {
  *out = tex1Dfetch<float>(table, 0);
}

void run(float *data, int *count) {
  table.bind(0, data);
#ifdef COUNTED
  copy<<<1, 1>>>(data, count, table.object());
#else
  copy<<<1, 1>>>(data, table.object());
#endif
}
