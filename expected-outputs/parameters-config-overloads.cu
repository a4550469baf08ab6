// Other flags pick other overloads, so overloads take the same handles.
// RUN: %check-migration --also-flags -DSINGLE --also-flags -DVOLUME | not grep -E 'warning:|note:'

#include "tex2obj.h"
#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif

static tex2obj::Texture<float> floats;
static tex2obj::Texture<int2> doubles;

__device__ float load(const float *, int i, cudaTextureObject_t floats, cudaTextureObject_t) { return tex1Dfetch<float>(floats, i); }
__device__ double load(const double *, int i, cudaTextureObject_t, cudaTextureObject_t doubles) { return tex1Dfetch<int2>(doubles, i).x; }

__global__ void twice(real *data, cudaTextureObject_t floats, cudaTextureObject_t doubles) { *data = 2 * load(data, 0, floats, doubles); }
template <class T> __global__ void thrice(T *data, cudaTextureObject_t floats, cudaTextureObject_t doubles) { *data = 3 * load(data, 0, floats, doubles); }

__global__ void first(float *out, cudaTextureObject_t floats, cudaTextureObject_t) { *out = tex1Dfetch<float>(floats, 0); }
__global__ void first(double *out, cudaTextureObject_t, cudaTextureObject_t doubles) { *out = tex1Dfetch<int2>(doubles, 0).x; }

template <class T> __global__ void bySize(T *out, cudaTextureObject_t floats,
                                          cudaTextureObject_t doubles) {
  if constexpr (sizeof(T) == 4)
    *out = load((float *)0, 0, floats, doubles);
  else
    *out = load((double *)0, 0, floats, doubles);
}

#ifdef VOLUME
#define CENTRE 1, 1, 1
#else
#define CENTRE 1, 1
#endif
static tex2obj::Texture<float, 2> plane;
static tex2obj::Texture<float, 3> volume;
__device__ float sample(float x, float y, tex2obj::Handle<float, 2> plane, tex2obj::Handle<float, 3>) { return tex2D(plane, x, y); }
__device__ float sample(float x, float y, float z, tex2obj::Handle<float, 2>, tex2obj::Handle<float, 3> volume) { return tex3D(volume, x, y, z); }
__global__ void centre(real *out, tex2obj::Handle<float, 2> plane, tex2obj::Handle<float, 3> volume) { *out = sample(CENTRE, plane, volume); }

void run(real *data, cudaArray *array) {
  floats.bind(0, data);
  doubles.bind(0, data);
  plane.bind(array);
  volume.bind(array);
  twice<<<1, 1>>>(data, floats.object(), doubles.object());
  thrice<<<1, 1>>>(data, floats.object(), doubles.object());
  first<<<1, 1>>>(data, floats.object(), doubles.object());
  bySize<<<1, 1>>>(data, floats.object(), doubles.object());
  centre<<<1, 1>>>(data, plane.handle(), volume.handle());
  void (*chosen)(real *, cudaTextureObject_t, cudaTextureObject_t) = first;
  chosen<<<1, 1>>>(data, floats.object(), doubles.object());
}
