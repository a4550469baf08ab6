// Helpers only ask about the kernel that they are given.
// RUN: %check-migration

texture<float, 1> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
template <class Kernel> int registers(Kernel kernel) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, kernel);
  return attributes.numRegs;
}
template <class Kernel> bool fits(Kernel kernel) { return registers(kernel) > 0; }
static void preferCache(const void* kernel) { cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1); }
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  preferCache((const void*)pick);
  if (fits(pick)) pick<<<1, 1>>>(out);
}
