// Handles go before defaulted parameters, and take the place of `void`.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__device__ float first(cudaTextureObject_t table) { return tex1Dfetch<float>(table, 0); }
__device__ float at(cudaTextureObject_t table, int i = 0) { return tex1Dfetch<float>(table, i); }

__global__ void scale(float *out, cudaTextureObject_t table, int factor = 2);
__global__ void scale(float *out, cudaTextureObject_t table, int factor) {
  *out = factor * (first(table) + at(table) + at(table, 1));
}

void run(float *data) {
  table.bind(0, data);
  scale<<<1, 1>>>(data, table.object());
  scale<<<1, 1>>>(data, table.object(), 3);
}
