#include <cuda_texture_types.h> // for the editor
#include <stdio.h>
#include "texture_fetch_functions.h"

texture<float> table;

__global__ void print() { printf("%f\n", tex1Dfetch(table, 0)); }

void run(float *data) {
  cudaBindTexture(0, table, data, 4);
  print<<<1, 1>>>();
}
