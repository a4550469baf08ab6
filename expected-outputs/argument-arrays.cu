// Visible argument arrays get the handle, in plain and cooperative launches.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, int i, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, i); }

cudaError_t run(float *data, int index) {
  void *arguments[] = {&data, &index};
  table.bind(0, data);
  cudaTextureObject_t tableHandle = table.object();
  void *argumentsWithHandles[] = {arguments[0], arguments[1], &tableHandle};
  cudaLaunchKernel((const void *)copy, 1, 1, argumentsWithHandles, 0, 0);
  cudaTextureObject_t tableHandle2 = table.object();
  void *argumentsWithHandles2[] = {arguments[0], arguments[1], &tableHandle2};
  return cudaLaunchCooperativeKernel((void *)copy, 1, 1, argumentsWithHandles2);
}
