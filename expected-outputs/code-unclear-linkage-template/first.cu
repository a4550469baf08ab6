#include "copy.cuh"

void first(float *data) {
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
}
