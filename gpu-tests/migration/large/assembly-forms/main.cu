// Inline PTX names references: in a macro-free kernel, with no inputs, and in a volatile statement.
#include <cstdio>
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
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out, 1);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
