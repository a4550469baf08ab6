// cudaLaunchKernelEx checks its arguments against the kernel's.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data, const cudaLaunchConfig_t &config) {
  table.bind(0, data);
  cudaLaunchKernelEx(&config, copy, data, table.object());
}
