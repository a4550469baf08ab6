// The textures under test, spelled as references (-DREFERENCES, CUDA 11.8) or
// with the support header, and a kernel for each that makes all of its fetches.
#pragma once

#ifdef REFERENCES
template <class Texel, int Shape, cudaTextureReadMode Read>
using Sampled = texture<Texel, Shape, Read>;
using Reference = textureReference;
using SurfaceReference = surfaceReference;
#define TEXTURE texture
#define SURFACE surface
#define PARAMETER(Name)
#define ARGUMENT(Name)
#define EITHER(Old, New) Old
#define LATE
#else
#include "../../unittests/runtime/AllParts.h"
template <class Texel, int Shape, cudaTextureReadMode Read>
using Sampled = tex2obj::Handle<Texel, Shape, Read>;
using tex2obj::Reference;
using tex2obj::SurfaceReference;
#define TEXTURE tex2obj::Texture
#define SURFACE tex2obj::Surface
#define PARAMETER(Name) , decltype(::Name)::Handle Name
#define ARGUMENT(Name) , Name.handle()
#define EITHER(Old, New) New
// What a sequence writes after a free.
#define LATE                                                                   \
  ({{tex2obj::Late::normalized, 0},                                            \
    {tex2obj::Late::normalized, 1},                                            \
    {tex2obj::Late::filterMode, cudaFilterModePoint},                          \
    {tex2obj::Late::filterMode, cudaFilterModeLinear}})
#endif

#define BIND EITHER(cudaBindTexture, tex2obj::call::bindTexture)
#define BIND_2D EITHER(cudaBindTexture2D, tex2obj::call::bindTexture2D)
#define BIND_ARRAY EITHER(cudaBindTextureToArray, tex2obj::call::bindArray)
#define BIND_MIPMAPS                                                           \
  EITHER(cudaBindTextureToMipmappedArray, tex2obj::call::bindArray)
#define BIND_SURFACE EITHER(cudaBindSurfaceToArray, tex2obj::call::bindArray)
#define UNBIND EITHER(cudaUnbindTexture, tex2obj::call::unbindTexture)
#define OFFSET_OF                                                              \
  EITHER(cudaGetTextureAlignmentOffset, tex2obj::call::alignmentOffset)
#define GET_TEXTURE EITHER(cudaGetTextureReference, tex2obj::getReference)
#define GET_SURFACE EITHER(cudaGetSurfaceReference, tex2obj::getReference)

struct Point {
  bool Fetch; // False while the texture's memory is freed.
  int Index, Layer;
  float X, Y, Z, Level, Slope;
};

// The size and the bytes of each value that one launch fetched.
struct Fetched {
  unsigned Count;
  struct {
    unsigned Size, Words[4];
  } Values[4];

  template <class Value> __device__ void add(Value V) {
    Values[Count].Size = sizeof V;
    memcpy(Values[Count++].Words, &V, sizeof V);
  }
};

#define FETCH_ALL(Shape, Slope, ...)                                           \
  template <class Texel, cudaTextureReadMode Read>                             \
  __device__ __forceinline__ void fetchAll(                                    \
      Sampled<Texel, cudaTextureType##Shape, Read> T, Point P, Fetched *Out) { \
    Out->add(tex##Shape(T, __VA_ARGS__));                                      \
    Out->add(tex##Shape##Lod(T, __VA_ARGS__, P.Level));                        \
    Out->add(tex##Shape##Grad(T, __VA_ARGS__, Slope, Slope));                  \
  }
#define SLOPE_2 make_float2(P.Slope, P.Slope / 4)
#define SLOPE_4 make_float4(P.Slope, P.Slope / 4, P.Slope / 2, 0)
FETCH_ALL(1D, P.Slope, P.X)
FETCH_ALL(2D, SLOPE_2, P.X, P.Y)
FETCH_ALL(3D, SLOPE_4, P.X, P.Y, P.Z)
FETCH_ALL(1DLayered, P.Slope, P.X, P.Layer)
FETCH_ALL(2DLayered, SLOPE_2, P.X, P.Y, P.Layer)
FETCH_ALL(Cubemap, SLOPE_4, P.X, P.Y, P.Z)
FETCH_ALL(CubemapLayered, SLOPE_4, P.X, P.Y, P.Z, P.Layer)

#define BY_INDEX(T) Out->add(tex1Dfetch(T, P.Index))
#define BY_POINT(T) fetchAll(T, P, Out)
#define BY_GATHER(T)                                                           \
  BY_POINT(T), Out->add(tex2Dgather(T, P.X, P.Y, P.Index & 3))

// Name, texel, shape, read mode, fetches, late values.
#define HOLDERS(X)                                                             \
  X(Floats, float, 1D, ElementType, BY_INDEX, )                                \
  X(Pairs, int2, 1D, ElementType, BY_INDEX, )                                  \
  X(Bytes, unsigned char, 1D, ElementType, BY_INDEX, )                         \
  X(Colours, uchar4, 1D, NormalizedFloat, BY_INDEX, )                          \
  X(Curve, short1, 1D, NormalizedFloat, BY_POINT, )                            \
  X(Image, float, 2D, ElementType, BY_GATHER, LATE)                            \
  X(Labels, short2, 2D, ElementType, BY_GATHER, )                              \
  X(Photo, uchar4, 2D, NormalizedFloat, BY_GATHER, )                           \
  X(Volume, float2, 3D, ElementType, BY_POINT, LATE)                           \
  X(Curves, float4, 1DLayered, ElementType, BY_POINT, )                        \
  X(Frames, unsigned short, 2DLayered, NormalizedFloat, BY_POINT, LATE)        \
  X(Sky, float, Cubemap, ElementType, BY_POINT, )                              \
  X(Skies, char2, CubemapLayered, NormalizedFloat, BY_POINT, LATE)

#define DEFINE_HOLDER(Name, Texel, Shape, Read, Fetches, Late)                 \
  TEXTURE<Texel, cudaTextureType##Shape, cudaReadMode##Read> Name Late;        \
  __global__ void fetch##Name(Point P, Fetched *Out PARAMETER(Name)) {         \
    if (P.Fetch)                                                               \
      Fetches(Name);                                                           \
  }                                                                            \
  inline void launch##Name(Point P, Fetched *Out) {                            \
    fetch##Name<<<1, 1>>>(P, Out ARGUMENT(Name));                              \
  }
HOLDERS(DEFINE_HOLDER)

// With the header, this one reaches its kernel through a device-side variable.
TEXTURE<float, 2> Published LATE;
#ifndef REFERENCES
__device__ tex2obj::Handle<float, 2> PublishedObject;
const tex2obj::Publisher PublishedPublisher(Published, PublishedObject);
#endif
__global__ void fetchPublished(Point P, Fetched *Out) {
  if (P.Fetch)
    BY_GATHER(EITHER(Published, PublishedObject));
}
inline void launchPublished(Point P, Fetched *Out) {
  fetchPublished<<<1, 1>>>(P, Out);
}

SURFACE<void, 2> Canvas;
__global__ void paint(Point P, Fetched *Out PARAMETER(Canvas)) {
  const int ByteX = 4 * (P.Index & 7);
  Out->add(surf2Dread<float>(Canvas, ByteX, P.Layer, cudaBoundaryModeZero));
  Out->add(surf2Dread<double>(Canvas, ByteX & ~7, 0, cudaBoundaryModeZero));
  surf2Dwrite(double(P.Y), Canvas, ByteX & ~7, 2, cudaBoundaryModeZero);
  Out->add(surf2Dread<float>(Canvas, ByteX, 2, cudaBoundaryModeZero));
  surf2Dwrite(P.X, Canvas, ByteX, P.Layer, cudaBoundaryModeZero);
}
inline void launchCanvas(Point P, Fetched *Out) {
  paint<<<1, 1>>>(P, Out ARGUMENT(Canvas));
}
