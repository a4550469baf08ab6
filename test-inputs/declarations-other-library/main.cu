#include <absent/graphics.h>
using namespace graphics;

texture<float> ramp;

__global__ void last(float *out) { *out = tex1Dfetch(ramp, 3); }

void run(float *data) {
  cudaBindTexture(0, ramp, data, 16);
  last<<<1, 1>>>(data);
}
