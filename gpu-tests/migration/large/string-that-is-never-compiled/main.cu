// A string shows a declaration, and nothing in the tree compiles source at run time.
#include <cstdio>
const char* usage = "declare it as texture<float, 1> ramp; and bind it";
texture<float, 1> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
