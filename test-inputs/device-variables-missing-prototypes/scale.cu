#include "scale.cuh"

texture<float> table;

__global__ void scale(float *out) { *out = tex1Dfetch(table, 0); }

void warmUpScale(float *data) {
  cudaBindTexture(0, table, data);
  scale<<<1, 1>>>(data);
}
