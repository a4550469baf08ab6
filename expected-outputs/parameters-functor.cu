// A functor is a template argument of a kernel that also takes other functors.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

struct FromTexture {
  __device__ float operator()(int i, cudaTextureObject_t table) const { return tex1Dfetch<float>(table, i); }
};

struct FromIndex {
  __device__ float operator()(int i, cudaTextureObject_t) const { return i; }
};

template <class Source> __global__ void fill(float *out, Source source, cudaTextureObject_t table) {
  *out = source(0, table);
}

void run(float *data) {
  table.bind(0, data);
  fill<<<1, 1>>>(data, FromTexture(), table.object());
  fill<<<1, 1>>>(data, FromIndex(), table.object());
}
