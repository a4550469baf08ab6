// A launch macro is given no arguments for its kernel.
#include <cstdio>
texture<float, 1> ramp;
__device__ float total;
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
__global__ void add() { total += tex1Dfetch(ramp, 2); }
__global__ void reset() { total = 0; }
__global__ void report(float* out) { *out = total + tex1Dfetch(ramp, 0); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  LAUNCH(reset);
  LAUNCH(add);
  LAUNCH(add, );
  LAUNCH(report, out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
