// A bind's status is checked, returned, stored or ignored.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#define CHECK(call) if ((call) != cudaSuccess) return false

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { out[0] = tex1Dfetch<float>(table, 0); }

cudaError_t returned(float *data) { return table.bind(0, data, 64); }

bool run(float *data) {
  CHECK(table.bind(NULL, data, 64));
  cudaError_t status = table.bind(0, data);
  (void)table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
  return status == cudaSuccess && !table.unbind();
}
