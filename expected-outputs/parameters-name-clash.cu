// Parameters and locals already have the texture's name.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> image;

__device__ float pixel(int i, cudaTextureObject_t image) { return tex1Dfetch<float>(image, i); }

__global__ void copy(float *image, cudaTextureObject_t imageTex) { *image = pixel(0, imageTex); }

__global__ void scale(float *out, cudaTextureObject_t imageTex2) {
  const float image = 2, imageTex = 3;
  *out = image * imageTex * tex1Dfetch<float>(imageTex2, 0);
}

void run(float *image) {
  ::image.bind(0, image);
  copy<<<1, 1>>>(image, ::image.object());
  scale<<<1, 1>>>(image, ::image.object());
}
