#include "tex2obj.h"
static tex2obj::Texture<float> ramp;
__global__ void pick(float* out, cudaTextureObject_t ramp) { *out = tex1Dfetch<float>(ramp, 2); }
void run(float* in, float* out) { ramp.bind(0, in, 16); pick<<<1, 1>>>(out, ramp.object()); }
