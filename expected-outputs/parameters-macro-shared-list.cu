// One argument list in a macro serves two kernels, which so take the same handles.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> first, second;

#define RUN_KERNEL(kernel) kernel<<<1, 1>>>(data, first.object(), second.object())
#define BIND(name) name.bind(0, data)

__global__ void readFirst(float *out, cudaTextureObject_t first, cudaTextureObject_t) { *out = tex1Dfetch<float>(first, 0); }
__global__ void readSecond(float *out, cudaTextureObject_t, cudaTextureObject_t second) { *out = tex1Dfetch<float>(second, 0); }

void run(float *data) {
  BIND(first);
  BIND(second);
  RUN_KERNEL(readFirst);
  RUN_KERNEL(readSecond);
}
