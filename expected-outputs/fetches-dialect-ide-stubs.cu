// Stubs for an editor are never compiled, and are left as they are.
// RUN: %check-migration | not grep -E 'warning:|note:'

#include "tex2obj.h"
#ifdef __INTELLISENSE__
#define tex1Dfetch(table, index) (index)
float tex2D(texture<float, 2> image, float x, float y);
#endif

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
  table.bind(0, data, 4);
  copy<<<1, 1>>>(data, table.object());
}
