#include "lib/api.cuh"

QUIET
texture<float> table;
texture<float> steps;

__global__ void scale(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void shift(float *out, int step = 1) { *out = step + tex1Dfetch(steps, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  cudaBindTexture(0, steps, data);
  scale GRID(1, 1)(data);
  shift GRID(1, 1)(data, 2);
}
