texture<float, 1> line;
texture<float, 2> plane(1, cudaFilterModeLinear, cudaAddressModeMirror);
texture<float, 3> volume;
texture<float, cudaTextureType2DLayered> stack;
texture<float, cudaTextureTypeCubemap> cube;
texture<float, 2> pyramid;

extern "C" __global__ void readLine(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1D(line, i * 1.5f);
}

extern "C" __global__ void readPlane(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(plane, i, 1.25f);
}

extern "C" __global__ void readVolume(float *out) {
  const int i = threadIdx.x;
  out[i] = tex3D(volume, 1, i % 4, i / 2);
}

extern "C" __global__ void readStack(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2DLayered(stack, 1, 2, i % 3);
}

extern "C" __global__ void readCube(float *out) {
  const int i = threadIdx.x;
  out[i] = texCubemap(cube, i - 3.5f, 2, i % 3 * 3 - 3);
}

extern "C" __global__ void readPyramid(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2DLod(pyramid, 0.6f, 0.6f, i * 0.25f);
}
