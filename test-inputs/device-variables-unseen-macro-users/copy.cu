#include "copy.cuh"

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void warmUp(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
