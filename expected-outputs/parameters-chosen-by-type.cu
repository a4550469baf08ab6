// Traits pick the texture by type.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> gray;
static tex2obj::Texture<uchar4, 2, cudaReadModeNormalizedFloat> color;

template <int Channels> struct Image;
template <> struct Image<1> {
  static __device__ float read(float x, cudaTextureObject_t gray, cudaTextureObject_t) { return tex2D<float>(gray, x, 0); }
  static void bind(cudaArray *array) { gray.bind(array); }
};
template <> struct Image<4> {
  static __device__ float read(float x, cudaTextureObject_t, cudaTextureObject_t color) { return tex2D<float4>(color, x, 0).y; }
  static void bind(cudaArray *array) { color.bind(array); }
};

template <int Channels> __global__ void track(float *out, cudaTextureObject_t gray, cudaTextureObject_t color) {
  *out = Image<Channels>::read(0.5f, gray, color);
}

template <int Channels> void run(cudaArray *array, float *out) {
  Image<Channels>::bind(array);
  track<Channels><<<1, 1>>>(out, gray.object(), color.object());
}
template void run<1>(cudaArray *, float *);
template void run<4>(cudaArray *, float *);
