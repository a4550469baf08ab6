// Sampler fields that are set after the bind still count at the launch.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 1> curve(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear},
   {tex2obj::Late::normalized, 1}});

__global__ void sample(float *out, cudaTextureObject_t curve) { *out = tex1D<float>(curve, 0.3f); }

void run(cudaArray *array, float *out) {
  curve.bind(array);
  curve.normalized = true;
  sample<<<1, 1>>>(out, curve.object());
  if (curve.filterMode == cudaFilterModePoint)
    curve.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(out, curve.object());
}
