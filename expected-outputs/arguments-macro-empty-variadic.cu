// A launch macro is given no arguments for its kernel.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__device__ float total;
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
__global__ void add(cudaTextureObject_t ramp) { total += tex1Dfetch<float>(ramp, 2); }
__global__ void reset() { total = 0; }
__global__ void report(float* out, cudaTextureObject_t ramp) { *out = total + tex1Dfetch<float>(ramp, 0); }
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  LAUNCH(reset);
  LAUNCH(add, ramp.object());
  LAUNCH(add, ramp.object() );
  LAUNCH(report, out, ramp.object());
}
