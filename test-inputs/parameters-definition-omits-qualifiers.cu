// nvcc gives a definition its prototype's __host__ __device__.
// RUN: %check-migration

texture<float, 1> ramp;
__host__ __device__ float level(int i);
float level(int i) {
#ifdef __CUDA_ARCH__
  return tex1Dfetch(ramp, i);
#else
  return 0;
#endif
}
__global__ void pick(float* out) { *out = level(2); }
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out);
}
