// Occupancy and attribute calls launch nothing, so the parameter stays.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
  int blocks, threads;
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, (const void *)copy);
  cudaFuncSetCacheConfig(copy, cudaFuncCachePreferL1);
  cudaFuncSetAttribute(&copy, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, copy);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, copy, threads, 0);
  table.bind(0, data);
  copy<<<blocks, threads>>>(data, table.object());
}
