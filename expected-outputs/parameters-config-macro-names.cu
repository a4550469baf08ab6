// A macro names the function, the kernel or the class.
// RUN: %check-migration --also-flags -DPLAIN --also-flags -DREAL=float --also-flags -DREADER=Cached \
// RUN:   | not grep -E 'warning:|note:'

#include "tex2obj.h"
#ifndef REAL
#define REAL double
#endif
#ifndef READER
#define READER Direct
#endif
#ifdef PLAIN
#define WEIGHT computeWeight
#else
#define WEIGHT fetchWeight
#endif
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)

static tex2obj::Texture<float> floats;
static tex2obj::Texture<int2> doubles;

__device__ float fetchWeight(int i, cudaTextureObject_t floats) { return tex1Dfetch<float>(floats, i); }
__device__ float computeWeight(int i, cudaTextureObject_t) { return i; }

struct Cached {
  static __device__ float at(int i, cudaTextureObject_t floats) { return tex1Dfetch<float>(floats, i); }
};
struct Direct {
  static __device__ float at(int i, cudaTextureObject_t) { return i; }
};

__global__ void copy_float(float *out, cudaTextureObject_t floats, cudaTextureObject_t) { *out = tex1Dfetch<float>(floats, 0); }
__global__ void copy_double(double *out, cudaTextureObject_t, cudaTextureObject_t doubles) { *out = tex1Dfetch<int2>(doubles, 0).x; }
__global__ void weigh(REAL *out, cudaTextureObject_t floats) { *out = WEIGHT(0, floats) + READER::at(0, floats); }

void run(REAL *data) {
  floats.bind(0, data);
  doubles.bind(0, data);
  JOIN(copy_, REAL)<<<1, 1>>>(data, floats.object(), doubles.object());
  weigh<<<1, 1>>>(data, floats.object());
}
