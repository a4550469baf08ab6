// A fetch macro is given the reference itself, which is a pointer in the other branch.
#include <cstdio>
#ifdef PLAIN_LOADS
#define FETCH(source, i) source[i]
__device__ float *ramp, *steps;
#else
#define FETCH(source, i) tex1Dfetch(source, i)
texture<float, 1> ramp, steps;
#endif
#define KERNEL(name, source) __global__ void name(float* out) { *out = FETCH(source, 1) + FETCH(ramp, 0); }
KERNEL(fromRamp, ramp)
KERNEL(fromSteps, steps)
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
#ifndef PLAIN_LOADS
  cudaBindTexture(0, ramp, in, 16);
  cudaBindTexture(0, steps, in, 4);
#endif
  fromRamp<<<1, 1>>>(out);
  fromSteps<<<1, 1>>>(out + 1);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
