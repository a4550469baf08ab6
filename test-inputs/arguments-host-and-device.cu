// A host caller of a function for both sides has no handle to pass.
// RUN: %check-migration | not grep warning:

texture<float> table;

__host__ __device__ float load(const float *memory) {
#ifdef __CUDA_ARCH__
  return tex1Dfetch(table, 0);
#else
  return *memory;
#endif
}

__global__ void copy(float *out) { *out = load(0); }

float run(float *device, const float *host) {
  cudaBindTexture(0, table, device);
  copy<<<1, 1>>>(device);
  return load(host);
}
