// With PLAIN the launch never compiled. That its error moves is no fault of ours.
// RUN: %check-migration | not grep note:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) {
#ifdef PLAIN
  *out = tex1Dfetch<float>(table, 0);
#else
  *out = tex1Dfetch<float>(table, 1);
#endif
}

void run(float *data) {
  table.bind(0, data, 8);
  copy<<<1, 1>>>(data
#ifdef PLAIN
                 , 1,
                 2
#endif
  , table.object());
}
