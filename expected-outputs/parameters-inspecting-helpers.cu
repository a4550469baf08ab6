// Helpers only ask about the kernel that they are given.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__global__ void pick(float* out, cudaTextureObject_t ramp) { *out = tex1Dfetch<float>(ramp, 2); }
template <class Kernel> int registers(Kernel kernel) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, kernel);
  return attributes.numRegs;
}
template <class Kernel> bool fits(Kernel kernel) { return registers(kernel) > 0; }
static void preferCache(const void* kernel) { cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1); }
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  preferCache((const void*)pick);
  if (fits(pick)) pick<<<1, 1>>>(out, ramp.object());
}
