// A fetch for old architectures is migrated, with no #if in a signature.
// RUN: %check-migration --also-flags -arch=sm_90 | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__device__ float load(const float *memory, cudaTextureObject_t table) {
#if __CUDA_ARCH__ >= 900
  return __ldg(memory);
#elif __CUDA_ARCH__ >= 200
  return tex1Dfetch<float>(table, 0);
#else
  return tex1Dfetch<float>(table, 1);
#endif
}

__global__ void copy(float *data, cudaTextureObject_t table) { *data = load(data, table); }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
