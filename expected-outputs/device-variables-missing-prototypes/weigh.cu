#include "tex2obj.h"
static tex2obj::Texture<float> weights;
static __device__ cudaTextureObject_t weights_object;
static const tex2obj::Publisher weights_publisher(weights, weights_object);

__global__ void weigh(float *out) { *out = tex1Dfetch<float>(weights_object, 0); }

void warmUpWeigh(float *data) {
  weights.bind(0, data);
  weigh<<<1, 1>>>(data);
}
