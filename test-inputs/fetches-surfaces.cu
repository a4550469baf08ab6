// Every surface shape is read and written.
// RUN: %check-migration | not grep warning:

surface<void, cudaSurfaceType1D> line;
surface<void, cudaSurfaceType2D> plane;
surface<void, cudaSurfaceType3D> volume;
surface<void, cudaSurfaceType1DLayered> lines;
surface<void, cudaSurfaceType2DLayered> planes;
surface<void, cudaSurfaceTypeCubemap> cube;
surface<void, cudaSurfaceTypeCubemapLayered> cubes;

__global__ void rotate(float4 *out) {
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
  const surfaceReference *found;
  cudaGetSurfaceReference(&found, &cubes);
  cudaBindSurfaceToArray(found, arrays[0], &format);
  cudaBindSurfaceToArray(&line, arrays[1], &line.channelDesc);
  cudaBindSurfaceToArray(plane, arrays[2], format);
  cudaBindSurfaceToArray(volume, arrays[3]);
  cudaBindSurfaceToArray(lines, arrays[4]);
  cudaBindSurfaceToArray(planes, arrays[5]);
  cudaBindSurfaceToArray(cube, arrays[6]);
}

void run(float4 *out) { rotate<<<1, 1>>>(out); }
