#include "tex2obj.h"
void release(cudaArray *pixels);

static tex2obj::Texture<float, 2> image;

__global__ void copy(float *out, cudaTextureObject_t image) { *out = tex2D<float>(image, 0, 0); }

int main() {
  cudaArray *pixels;
  cudaMallocArray(&pixels, &image.channelDesc, 4, 4);
  image.bindForeign(pixels);
  copy<<<1, 1>>>(0, image.object());
  release(pixels);
}
