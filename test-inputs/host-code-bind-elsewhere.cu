// The bind, the launch and the unbind are in different functions.
// RUN: %check-migration | not grep warning:

texture<float, 3, cudaReadModeElementType> volume;

static void bindVolume(const cudaArray *array) {
  volume.addressMode[2] = cudaAddressModeBorder;
  volume.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(volume, array, cudaCreateChannelDesc<float>());
}

__global__ void project(float *out) { *out = tex3D(volume, 1, 2, 3); }

static void projectAll(float *out) { project<<<1, 1>>>(out); }

void run(cudaArray *array, float *out) {
  bindVolume(array);
  projectAll(out);
  cudaUnbindTexture(volume);
  cudaFreeArray(array);
}
