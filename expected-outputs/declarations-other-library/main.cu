#include "tex2obj.h"
#include <absent/graphics.h>
using namespace graphics;

static tex2obj::Texture<float> ramp;

__global__ void last(float *out, cudaTextureObject_t ramp) { *out = tex1Dfetch<float>(ramp, 3); }

void run(float *data) {
  ramp.bind(0, data, 16);
  last<<<1, 1>>>(data, ramp.object());
}
