#include "../include/scale.h"

texture<float> samples;

__global__ void twice(float* out) { out[threadIdx.x] = 2 * tex1Dfetch(samples, threadIdx.x); }

void scale(const float* in, float* out, int count) {
  cudaBindTexture(0, samples, in, count * sizeof(float));
  twice<<<1, count>>>(out);
  cudaUnbindTexture(samples);
}
