// All overriders take the handle that one of them needs.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

struct Source {
  __device__ virtual float at(int i, cudaTextureObject_t table) const = 0;
};
struct Table : Source {
  __device__ float at(int i, cudaTextureObject_t table) const override { return tex1Dfetch<float>(table, i); }
};
struct Zero : Source {
  __device__ float at(int, cudaTextureObject_t) const override { return 0; }
};

__global__ void copy(float *out, const Source *source, cudaTextureObject_t table) { *out = source->at(0, table); }

void run(float *data, const Source *source) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, source, table.object());
}
