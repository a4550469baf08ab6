// A macro that stands for a texture's type serves declarations, host parameters
// and device parameters.
// RUN: %check-migration | not grep note:

#include "tex2obj.h"
#define IMAGE(Texel) tex2obj::Texture<Texel, 2>
#define TABLE tex2obj::Texture<float>

static IMAGE(float) image;
static TABLE table;

template <class T> __device__ T corner(tex2obj::Handle<T, 2> from) { return tex2D(from, 0, 0); }
__device__ float first(TABLE::Handle from) { return tex1Dfetch(from, 0); }

__global__ void copy(float *out, tex2obj::Handle<float, 2> image, tex2obj::Handle<float> table) { *out = corner(image) + first(table); }

void attach(IMAGE(float) &to, cudaArray *pixels) { to.bind(pixels); }

void run(cudaArray *pixels, float *data) {
  attach(image, pixels);
  table.bind(0, data, 4);
  copy<<<1, 1>>>(data, image.handle(), table.handle());
}
