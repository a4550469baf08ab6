// Inline PTX names references: in a macro-free kernel, with no inputs, and in a volatile statement.
// RUN: %check-migration

texture<float, 1> ramp;
__device__ float first() {
  float x, y, z, w;
  asm volatile("{.reg .s32 i; mov.s32 i, 0;"
               "tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [ramp, {i}];}"
               : "=f"(x), "=f"(y), "=f"(z), "=f"(w));
  return x;
}
__global__ void pick(float* out, int i) {
  float x, y, z, w;
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [ramp, {%4}];" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "r"(i) : "memory");
  out[0] = x + tex1Dfetch(ramp, 3);
  out[1] = first();
}
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out, 1);
}
