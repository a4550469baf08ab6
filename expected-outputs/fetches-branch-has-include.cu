// Branches behind __has_include and a function-like macro are migrated too.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#define AT_LEAST(version) (0 >= (version))

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
#if __has_include(<absent/allocator.h>)
  table.bind(0, data);
#endif
#if AT_LEAST(2)
  copy<<<1, 1>>>(data, table.object());
#endif
}
