// The bind, the launch and the unbind are in different functions.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 3, cudaReadModeElementType> volume;

static void bindVolume(const cudaArray *array) {
  volume.addressMode[2] = cudaAddressModeBorder;
  volume.filterMode = cudaFilterModeLinear;
  volume.bind(array, cudaCreateChannelDesc<float>());
}

__global__ void project(float *out, cudaTextureObject_t volume) { *out = tex3D<float>(volume, 1, 2, 3); }

static void projectAll(float *out) { project<<<1, 1>>>(out, volume.object()); }

void run(cudaArray *array, float *out) {
  bindVolume(array);
  projectAll(out);
  volume.unbind();
  cudaFreeArray(array);
}
