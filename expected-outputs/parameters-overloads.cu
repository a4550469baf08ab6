// With a plain object appended, the first overload would be the second.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__device__ float pick(int i, tex2obj::Handle<float> table) { return tex1Dfetch(table, i); }
__device__ float pick(int i, unsigned long long seed) { return i + seed; }

__global__ void sum(float *out, tex2obj::Handle<float> table) { *out = pick(0, table) + pick(0, 1); }

void run(float *data) {
  table.bind(0, data);
  sum<<<1, 1>>>(data, table.handle());
}
