// Every surface shape is read and written.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Surface<void, cudaSurfaceType1D> line;
static tex2obj::Surface<void, cudaSurfaceType2D> plane;
static tex2obj::Surface<void, cudaSurfaceType3D> volume;
static tex2obj::Surface<void, cudaSurfaceType1DLayered> lines;
static tex2obj::Surface<void, cudaSurfaceType2DLayered> planes;
static tex2obj::Surface<void, cudaSurfaceTypeCubemap> cube;
static tex2obj::Surface<void, cudaSurfaceTypeCubemapLayered> cubes;

__global__ void rotate(float4 *out, cudaSurfaceObject_t line, cudaSurfaceObject_t plane, cudaSurfaceObject_t volume,
                       cudaSurfaceObject_t lines, cudaSurfaceObject_t planes, cudaSurfaceObject_t cube,
                       cudaSurfaceObject_t cubes) {
  surf1Dwrite(surf2Dread<int>(plane, 0, 0), line, 0);
  surf2Dwrite(surf3Dread<int>(volume, 0, 0, 0), plane, 0, 0);
  surf3Dwrite(surf1DLayeredread<int>(lines, 0, 0), volume, 0, 0, 0);
  surf1DLayeredwrite(surf2DLayeredread<int>(planes, 0, 0, 0), lines, 0, 0);
  surf2DLayeredwrite(surfCubemapread<int>(cube, 0, 0, 0), planes, 0, 0, 0);
  surfCubemapwrite(surfCubemapLayeredread<int>(cubes, 0, 0, 0), cube, 0, 0, 0);
  surfCubemapLayeredwrite(surf1Dread<int>(line, 0), cubes, 0, 0, 0);
  surf2Dread(out, plane, 0, 0, cudaBoundaryModeClamp);
  surf2Dwrite<float>(1, plane, 0, 0, cudaBoundaryModeZero);
}

void bind(cudaArray **arrays, const cudaChannelFormatDesc &format) {
  const tex2obj::SurfaceReference *found;
  tex2obj::getReference(&found, &cubes);
  tex2obj::call::bindArray(found, arrays[0], &format);
  line.bind(arrays[1], &line.channelDesc);
  plane.bind(arrays[2], format);
  volume.bind(arrays[3]);
  lines.bind(arrays[4]);
  planes.bind(arrays[5]);
  cube.bind(arrays[6]);
}

void run(float4 *out) { rotate<<<1, 1>>>(out, line.object(), plane.object(), volume.object(), lines.object(), planes.object(), cube.object(), cubes.object()); }
