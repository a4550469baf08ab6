// The members of a template's specializations take the same handles.
// RUN: %check-migration --also-flags -DREAL=float --also-flags -DREAL=int | not grep -E 'warning:|note:'

#include "tex2obj.h"
#ifndef REAL
#define REAL double
#endif

static tex2obj::Texture<float> floats;
static tex2obj::Texture<int2> doubles;

template <class T> struct Cached {
  __device__ T operator()(int i, cudaTextureObject_t, cudaTextureObject_t) const { return i; }
};
template <> struct Cached<float> {
  __device__ float operator()(int i, cudaTextureObject_t floats, cudaTextureObject_t) const { return tex1Dfetch<float>(floats, i); }
};
template <> struct Cached<double> {
  __device__ double operator()(int i, cudaTextureObject_t, cudaTextureObject_t doubles) const { return tex1Dfetch<int2>(doubles, i).x; }
};

__global__ void copy(REAL *out, cudaTextureObject_t floats, cudaTextureObject_t doubles) { *out = Cached<REAL>()(0, floats, doubles); }

void run(REAL *data) {
  floats.bind(0, data);
  doubles.bind(0, data);
  copy<<<1, 1>>>(data, floats.object(), doubles.object());
}
