// Textures are named through using-declarations and directives.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
namespace stage {
static tex2obj::Texture<float> source, weights;
}

__global__ void declared(float *out, cudaTextureObject_t sourceTex) {
  using stage::source;
  *out = tex1Dfetch<float>(sourceTex, 0);
}

__global__ void directed(float *out, cudaTextureObject_t weights) {
  using namespace stage;
  *out = tex1Dfetch<float>(weights, 0);
}

void run(float *data) {
  using stage::source;
  source.bind(0, data);
  stage::weights.bind(0, data);
  declared<<<1, 1>>>(data, ::stage::source.object());
  directed<<<1, 1>>>(data, stage::weights.object());
}
