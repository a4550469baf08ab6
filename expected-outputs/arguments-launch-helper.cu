// A helper template forwards its arguments to any kernel.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

template <class Kernel, class... Arguments>
void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 1>>>(arguments..., table.object());
}

__global__ void copy(float *out, int i, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, i); }
__global__ void clear(float *out, cudaTextureObject_t) { *out = 0; }

void run(float *data) {
  table.bind(0, data);
  launch(copy, data, 1);
  launch(clear, data);
}
