#include "kernels.cuh"

texture<float> factors;
texture<float> steps;

void attach(float *data) {
  cudaBindTexture(0, factors, data);
  cudaBindTexture(0, steps, data);
}

__global__ void TYPED(scale)(float *out, int factor) { *out = factor * tex1Dfetch(factors, 0); }
__global__ void shift_f32(float *out, int step) { *out = step + tex1Dfetch(steps, 0); }
