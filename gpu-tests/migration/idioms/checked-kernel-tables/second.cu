#include "expect.h"
#include "kernels.h"

texture<int> table;
texture<float> secret;

__global__ void negated(float *out) {
  out[threadIdx.x] = -tex1Dfetch(table, threadIdx.x);
}
static __global__ void hidden(float *out) {
  out[threadIdx.x] = tex1Dfetch(secret, threadIdx.x);
}

void bindSecond(int first) {
  CHECK(cudaBindTexture(0, table, ramp<int>(first)));
}

const void *hiddenKernel(int first) {
  CHECK(cudaBindTexture(0, secret, ramp(first)));
  return (const void *)hidden;
}
