// A branch that only a value with two bits set turns on is live.
// RUN: %check-migration --also-flags -DMODE=6 | not grep -e warning: -e note:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
  table.bind(0, data);
#if (MODE & 2) && (MODE & 4) && !(MODE & 1)
  void *arguments[] = {&data};
  cudaTextureObject_t tableHandle = table.object();
  void *argumentsWithHandles[] = {arguments[0], &tableHandle};
  cudaLaunchKernel((const void *)copy, 1, 1, argumentsWithHandles, 0, 0);
#else
  copy<<<1, 1>>>(data, table.object());
#endif
}
