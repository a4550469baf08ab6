// Dead text, comments and strings stay as they are.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table; // once texture<double>

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

const char *run(float *data) {
#if 0
  cudaBindTexture(0, table, data, 0);
  copy<<<1, 1>>>(data);
#else
  tex2obj::call::bindTexture(0, /* the input */ table, data);
#endif
  /* copy<<<2, 2>>>(data); */
  copy<<<1, 1>>>(data, table.object() /* in place */);
  return "cudaBindTexture(0, table, data) failed";
}
