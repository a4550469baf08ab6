#include "kernels.h"

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void clear(float *out) { *out = 0; }

void load(float *data) { cudaBindTexture(0, table, data); }
