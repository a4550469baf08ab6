// A lambda has no parameter list.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__global__ void pick(float* out, cudaTextureObject_t ramp) {
  auto first = [](cudaTextureObject_t ramp) { return tex1Dfetch<float>(ramp, 0); };
  auto last = [out](cudaTextureObject_t ramp) { out[1] = tex1Dfetch<float>(ramp, 3); };
  out[0] = first(ramp);
  last(ramp);
}
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  pick<<<1, 1>>>(out, ramp.object());
}
