// channelDesc is read, written and passed on.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float4, 2> image;

__global__ void copy(float4 *out, cudaTextureObject_t image) { *out = tex2D<float4>(image, 0, 0); }

int run(float4 *data, size_t pitch) {
  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 16, 16);
  image.channelDesc = cudaCreateChannelDesc<float4>();
  image.channelDesc.f = cudaChannelFormatKindFloat;
  image.bind2D(0, data, &image.channelDesc, 16, 16, pitch);
  copy<<<1, 1>>>(data, image.object());
  return image.channelDesc.x;
}
