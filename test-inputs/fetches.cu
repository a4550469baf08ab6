// Every fetch, with each read mode's result type.
// RUN: %check-migration | not grep warning:

texture<float, cudaTextureType1D> line;
texture<uchar4, cudaTextureType2D, cudaReadModeNormalizedFloat> plane;
texture<short2, cudaTextureType3D, cudaReadModeNormalizedFloat> volume;
texture<unsigned char, cudaTextureType1DLayered, cudaReadModeNormalizedFloat> lines;
texture<int, cudaTextureType2DLayered> planes;
texture<float2, cudaTextureTypeCubemap> cube;
texture<unsigned, cudaTextureTypeCubemapLayered> cubes;
texture<unsigned short, cudaTextureType2D> counts;

__global__ void fetch(float *out, float2 d2, float4 d4) {
  *out++ = tex1Dfetch(line, 0);
  *out++ = tex1D(line, 0);
  *out++ = tex1DLod(line, 0, 1);
  *out++ = tex1DGrad(line, 0, 1, 1);
  *out++ = tex2D(plane, 0, 0).w;
  *out++ = tex2DLod(plane, 0, 0, 1).w;
  *out++ = tex2DGrad(plane, 0, 0, d2, d2).w;
  *out++ = tex2Dgather(plane, 0, 0, 2).w;
  *out++ = tex2Dgather(counts, 0, 0).w;
  *out++ = tex3D(volume, 0, 0, 0).y;
  *out++ = tex3DLod(volume, 0, 0, 0, 1).y;
  *out++ = tex3DGrad(volume, 0, 0, 0, d4, d4).y;
  *out++ = tex1DLayered(lines, 0, 1);
  *out++ = tex1DLayeredLod(lines, 0, 1, 1);
  *out++ = tex1DLayeredGrad(lines, 0, 1, 1, 1);
  *out++ = tex2DLayered(planes, 0, 0, 1);
  *out++ = tex2DLayeredLod(planes, 0, 0, 1, 1);
  *out++ = tex2DLayeredGrad(planes, 0, 0, 1, d2, d2);
  *out++ = texCubemap(cube, 1, 0, 0).y;
  *out++ = texCubemapLod(cube, 1, 0, 0, 1).y;
  *out++ = texCubemapGrad(cube, 1, 0, 0, d4, d4).y;
  *out++ = texCubemapLayered(cubes, 1, 0, 0, 1);
  *out++ = texCubemapLayeredLod(cubes, 1, 0, 0, 1, 1);
  *out++ = texCubemapLayeredGrad(cubes, 1, 0, 0, 1, d4, d4);
}

void bind(cudaMipmappedArray_t *levels) {
  cudaBindTextureToMipmappedArray(line, levels[0]);
  cudaBindTextureToMipmappedArray(plane, levels[1]);
  cudaBindTextureToMipmappedArray(volume, levels[2]);
  cudaBindTextureToMipmappedArray(lines, levels[3]);
  cudaBindTextureToMipmappedArray(planes, levels[4]);
  cudaBindTextureToMipmappedArray(cube, levels[5]);
  cudaBindTextureToMipmappedArray(cubes, levels[6]);
  cudaBindTextureToMipmappedArray(counts, levels[7]);
}

void run(float *out) { fetch<<<1, 1>>>(out, float2(), float4()); }
