#include "tex2obj.h"
#ifndef PLAIN_LOADS
#if defined(WIDE)
static tex2obj::Texture<int2> matrix;
static __device__ float first(tex2obj::Handle<int2> from) { return tex1Dfetch(from, 0).x; }
#elif defined(NARROW)
static tex2obj::Texture<float> matrix;
static __device__ float first(tex2obj::Handle<float> from) { return tex1Dfetch(from, 0); }
#else
static tex2obj::Texture<int> matrix; // never bound
#endif
#define LOAD(data) first(matrix)
#define BIND(data) matrix.bind(0, data, 8)
#else
static tex2obj::Texture<int> matrix; // never bound
#define LOAD(data) *data
#define BIND(data)
#endif

static __global__ void copy(float *data, decltype(::matrix)::Handle matrix) { data[1] = LOAD(data); }
