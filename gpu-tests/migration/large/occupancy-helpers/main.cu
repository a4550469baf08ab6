// Helpers only ask about the kernel that they are given.
#include <cstdio>
texture<float, 1> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
template <class Kernel> int registers(Kernel kernel) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, kernel);
  return attributes.numRegs;
}
template <class Kernel> bool fits(Kernel kernel) { return registers(kernel) > 0; }
static void preferCache(const void* kernel) { cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  preferCache((const void*)pick);
  if (fits(pick)) pick<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
