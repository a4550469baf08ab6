// A fetch for old architectures is migrated, with no #if in a signature.
// RUN: %check-migration --also-flags -arch=sm_90 | not grep warning:

texture<float> table;

__device__ float load(const float *memory) {
#if __CUDA_ARCH__ >= 900
  return __ldg(memory);
#elif __CUDA_ARCH__ >= 200
  return tex1Dfetch(table, 0);
#else
  return tex1Dfetch(table, 1);
#endif
}

__global__ void copy(float *data) { *data = load(data); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
