#define ENTRY __global__
#define DEVICE_MEMORY
#define ANYWHERE __device__
#define CACHED(cache, pointer) tex1Dfetch(cache, 0)
#define RAMP(i) tex1Dfetch(ramp, i)
#define WEIGHT(i) tex1Dfetch(weights, i)

texture<float> masses;
texture<float> ramp;
texture<float> weights;

#include "blend.h"
#include "force.inc"
#include "ramp.inc"

__global__ void mix(float *data) { *data = blend(0); }

void run(float *data) {
  cudaBindTexture(0, masses, data);
  cudaBindTexture(0, ramp, data);
  cudaBindTexture(0, weights, data);
  weigh<<<1, 1>>>(data);
  climb<<<1, 1>>>(data);
  mix<<<1, 1>>>(data);
}
