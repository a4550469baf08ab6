#include "expect.h"
#include "shared.cuh"

texture<float, 1> table;

__device__ float lookUp(int i) { return tex1Dfetch(table, i); }

__global__ void child(float *out, int depth) {
  atomicAdd(&out[threadIdx.x], lookUp(threadIdx.x));
  if (threadIdx.x == 0 && depth > 1)
    child<<<1, N>>>(out, depth - 1);
}

void load(int first) { CHECK(cudaBindTexture(0, table, ramp(first))); }
