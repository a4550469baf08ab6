#include "tex2obj.h"
#define ENTRY __global__
#define DEVICE_MEMORY
#define ANYWHERE __device__
#define CACHED(cache, pointer) tex1Dfetch(cache, 0)
#define RAMP(i) tex1Dfetch<float>(ramp_object, i)
#define WEIGHT(i) tex1Dfetch<float>(weights_object, i)

texture<float> masses;
static tex2obj::Texture<float> ramp;
static __device__ cudaTextureObject_t ramp_object;
static const tex2obj::Publisher ramp_publisher(ramp, ramp_object);
static tex2obj::Texture<float> weights;
static __device__ cudaTextureObject_t weights_object;
static const tex2obj::Publisher weights_publisher(weights, weights_object);

#include "blend.h"
#include "force.inc"
#include "ramp.inc"

__global__ void mix(float *data) { *data = blend(0); }

void run(float *data) {
  cudaBindTexture(0, masses, data);
  ramp.bind(0, data);
  weights.bind(0, data);
  weigh<<<1, 1>>>(data);
  climb<<<1, 1>>>(data);
  mix<<<1, 1>>>(data);
}
