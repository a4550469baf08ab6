// Inline PTX names references: in a macro-free kernel, with no inputs, and in a volatile statement.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__device__ float first(cudaTextureObject_t ramp) {
  float x, y, z, w;
  asm volatile("{.reg .s32 i; mov.s32 i, 0;"
               "tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [%4, {i}];}"
               : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "l"(ramp));
  return x;
}
__global__ void pick(float* out, int i, cudaTextureObject_t ramp) {
  float x, y, z, w;
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [%5, {%4}];" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "r"(i), "l"(ramp) : "memory");
  out[0] = x + tex1Dfetch<float>(ramp, 3);
  out[1] = first(ramp);
}
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  pick<<<1, 1>>>(out, 1, ramp.object());
}
