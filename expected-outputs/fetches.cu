// Every fetch, with each read mode's result type.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, cudaTextureType1D> line;
static tex2obj::Texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> plane;
static tex2obj::Texture<short2, cudaTextureType3D, cudaReadModeNormalizedFloat> volume;
static tex2obj::Texture<unsigned char, cudaTextureType1DLayered, cudaReadModeNormalizedFloat> lines;
static tex2obj::Texture<int, cudaTextureType2DLayered> planes;
static tex2obj::Texture<float2, cudaTextureTypeCubemap> cube;
static tex2obj::Texture<unsigned, cudaTextureTypeCubemapLayered> cubes;
static tex2obj::Texture<unsigned short, cudaTextureType2D> counts;

__global__ void fetch(float *out, float2 d2, float4 d4, cudaTextureObject_t line,
                      cudaTextureObject_t plane, cudaTextureObject_t volume,
                      cudaTextureObject_t lines, cudaTextureObject_t planes,
                      cudaTextureObject_t cube, cudaTextureObject_t cubes,
                      cudaTextureObject_t counts) {
  *out++ = tex1Dfetch<float>(line, 0);
  *out++ = tex1D<float>(line, 0);
  *out++ = tex1DLod<float>(line, 0, 1);
  *out++ = tex1DGrad<float>(line, 0, 1, 1);
  *out++ = tex2D<float4>(plane, 0, 0).w;
  *out++ = tex2DLod<float4>(plane, 0, 0, 1).w;
  *out++ = tex2DGrad<float4>(plane, 0, 0, d2, d2).w;
  *out++ = tex2Dgather<float4>(plane, 0, 0, 2).w;
  *out++ = tex2Dgather<ushort4>(counts, 0, 0).w;
  *out++ = tex3D<float2>(volume, 0, 0, 0).y;
  *out++ = tex3DLod<float2>(volume, 0, 0, 0, 1).y;
  *out++ = tex3DGrad<float2>(volume, 0, 0, 0, d4, d4).y;
  *out++ = tex1DLayered<float>(lines, 0, 1);
  *out++ = tex1DLayeredLod<float>(lines, 0, 1, 1);
  *out++ = tex1DLayeredGrad<float>(lines, 0, 1, 1, 1);
  *out++ = tex2DLayered<int>(planes, 0, 0, 1);
  *out++ = tex2DLayeredLod<int>(planes, 0, 0, 1, 1);
  *out++ = tex2DLayeredGrad<int>(planes, 0, 0, 1, d2, d2);
  *out++ = texCubemap<float2>(cube, 1, 0, 0).y;
  *out++ = texCubemapLod<float2>(cube, 1, 0, 0, 1).y;
  *out++ = texCubemapGrad<float2>(cube, 1, 0, 0, d4, d4).y;
  *out++ = texCubemapLayered<unsigned>(cubes, 1, 0, 0, 1);
  *out++ = texCubemapLayeredLod<unsigned>(cubes, 1, 0, 0, 1, 1);
  *out++ = texCubemapLayeredGrad<unsigned>(cubes, 1, 0, 0, 1, d4, d4);
}

void bind(cudaMipmappedArray_t *levels) {
  line.bind(levels[0]);
  plane.bind(levels[1]);
  volume.bind(levels[2]);
  lines.bind(levels[3]);
  planes.bind(levels[4]);
  cube.bind(levels[5]);
  cubes.bind(levels[6]);
  counts.bind(levels[7]);
}

void run(float *out) { fetch<<<1, 1>>>(out, float2(), float4(), line.object(), plane.object(), volume.object(), lines.object(), planes.object(), cube.object(), cubes.object(), counts.object()); }
