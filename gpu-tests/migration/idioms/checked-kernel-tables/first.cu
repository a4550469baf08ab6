#include "expect.h"
#include "kernels.h"

texture<float> table;

__global__ void plain(float *out) {
  out[threadIdx.x] = tex1Dfetch(table, threadIdx.x);
}
__global__ void doubled(float *out) {
  out[threadIdx.x] = 2 * tex1Dfetch(table, threadIdx.x);
}
__global__ void constant(float *out) { out[threadIdx.x] = 7; }

void bindFirst(int first) { CHECK(cudaBindTexture(0, table, ramp(first))); }
