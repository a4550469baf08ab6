// Frees of arrays stay as they are, also where their address is taken.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#include <memory>

static tex2obj::Texture<float, 2> image;

__global__ void copy(float *out, cudaTextureObject_t image) { *out = tex2D<float>(image, 0, 0); }

void run(float *out) {
  cudaArray *first, *second;
  cudaMallocArray(&first, &image.channelDesc, 4, 4);
  cudaMallocArray(&second, &image.channelDesc, 4, 4);
  std::shared_ptr<cudaArray> owner(second, &cudaFreeArray);
  image.bind(first);
  copy<<<1, 1>>>(out, image.object());
  cudaFreeArray(first);
}
