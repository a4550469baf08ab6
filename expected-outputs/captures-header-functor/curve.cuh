#include "tex2obj.h"
static tex2obj::Texture<float> curve;

struct Apply {
  __device__ float operator()(int i) const { return tex1Dfetch<float>(curve, i); }
  cudaTextureObject_t curve = ::curve.object();
};
