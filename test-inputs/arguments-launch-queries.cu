// Occupancy and attribute calls launch nothing, so the parameter stays.
// RUN: %check-migration | not grep warning:

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  int blocks, threads;
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, (const void *)copy);
  cudaFuncSetCacheConfig(copy, cudaFuncCachePreferL1);
  cudaFuncSetAttribute(&copy, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, copy);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, copy, threads, 0);
  cudaBindTexture(0, table, data);
  copy<<<blocks, threads>>>(data);
}
