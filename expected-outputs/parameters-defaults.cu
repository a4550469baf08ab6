// Handles go before defaulted parameters, and take the place of `void`.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__device__ float first(tex2obj::Handle<float> table) { return tex1Dfetch(table, 0); }
__device__ float at(tex2obj::Handle<float> table, int i = 0) { return tex1Dfetch(table, i); }

__global__ void scale(float *out, tex2obj::Handle<float> table, int factor = 2);
__global__ void scale(float *out, tex2obj::Handle<float> table, int factor) {
  *out = factor * (first(table) + at(table) + at(table, 1));
}

void run(float *data) {
  table.bind(0, data);
  scale<<<1, 1>>>(data, table.handle());
  scale<<<1, 1>>>(data, table.handle(), 3);
}
