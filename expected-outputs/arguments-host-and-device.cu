// A host caller of a function for both sides has no handle to pass.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__host__ __device__ float load(const float *memory, cudaTextureObject_t table) {
#ifdef __CUDA_ARCH__
  return tex1Dfetch<float>(table, 0);
#else
  return *memory;
#endif
}

__global__ void copy(float *out, cudaTextureObject_t table) { *out = load(0, table); }

float run(float *device, const float *host) {
  table.bind(0, device);
  copy<<<1, 1>>>(device, table.object());
  return load(host, 0);
}
