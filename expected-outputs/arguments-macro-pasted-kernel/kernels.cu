#include "tex2obj.h"
#include "kernels.cuh"

static tex2obj::Texture<float> factors;
cudaTextureObject_t kernels_factors() { return factors.object(); }
static tex2obj::Texture<float> steps;
cudaTextureObject_t kernels_steps() { return steps.object(); }

void attach(float *data) {
  factors.bind(0, data);
  steps.bind(0, data);
}

__global__ void TYPED(scale)(float *out, int factor, cudaTextureObject_t factors) { *out = factor * tex1Dfetch<float>(factors, 0); }
__global__ void shift_f32(float *out, int step, cudaTextureObject_t steps) { *out = step + tex1Dfetch<float>(steps, 0); }
