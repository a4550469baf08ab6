// GNU's `arguments...` is __VA_ARGS__ by another name.
// RUN: %check-migration | not grep note:

#include "tex2obj.h"
#define LAUNCH(kernel, arguments...) kernel<<<1, 1>>>(arguments)

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
__global__ void clear(float *out) { *out = 0; }

void run(float *data) {
  table.bind(0, data, 4);
  LAUNCH(clear, data);
  LAUNCH(copy, data, table.object());
}
