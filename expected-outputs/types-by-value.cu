// References go by value to device functions that are overloaded on their type.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> plane;
static tex2obj::Texture<unsigned char, 3, cudaReadModeNormalizedFloat> volume;

__device__ float center(tex2obj::Handle<float, 2> from) { return tex2D(from, 0, 0); }

template <class T, enum cudaTextureReadMode Mode>
__device__ float center(tex2obj::Handle<T, 3, Mode> from) {
  return tex3D(from, 0, 0, 0);
}

__global__ void sum(float *out, tex2obj::Handle<float, 2> plane, tex2obj::Handle<unsigned char, 3, cudaReadModeNormalizedFloat> volume) { *out = center(plane) + center(volume); }

void run(cudaArray *flat, cudaArray *deep, float *out) {
  plane.bind(flat);
  volume.bind(deep);
  sum<<<1, 1>>>(out, plane.handle(), volume.handle());
}
