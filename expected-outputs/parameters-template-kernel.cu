// Template kernels, with deduced and written arguments, launched from a template.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float4> positions;

template <class T, bool UseTexture> __global__ void force(T *out, const T *in, cudaTextureObject_t positions) {
  *out = UseTexture ? tex1Dfetch<float4>(positions, 0).x : *in;
}

template <class T> __global__ void mass(T *out, cudaTextureObject_t positions) { *out = tex1Dfetch<float4>(positions, 0).w; }

template <class T> void step(T *data) {
  force<T, true><<<1, 1>>>(data, data, positions.object());
  force<T, false><<<1, 1>>>(data, data, positions.object());
  mass<<<1, 1>>>(data, positions.object());
}

void run(float *data) {
  positions.bind(0, data);
  step(data);
}
