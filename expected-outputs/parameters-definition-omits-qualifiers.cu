// nvcc gives a definition its prototype's __host__ __device__.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__host__ __device__ float level(int i, cudaTextureObject_t ramp);
float level(int i, cudaTextureObject_t ramp) {
#ifdef __CUDA_ARCH__
  return tex1Dfetch<float>(ramp, i);
#else
  return 0;
#endif
}
__global__ void pick(float* out, cudaTextureObject_t ramp) { *out = level(2, ramp); }
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  pick<<<1, 1>>>(out, ramp.object());
}
