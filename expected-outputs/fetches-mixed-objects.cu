// Fetches from objects are left as they are.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> image;

__global__ void edges(float *out, cudaTextureObject_t modern, bool useObject, cudaTextureObject_t image) {
  *out = useObject ? tex2D<float>(modern, 0, 0) : tex2D<float>(image, 0, 0);
  tex2D(out + 1, modern, 1, 1);
}

void run(cudaArray *array, cudaTextureObject_t modern, float *out) {
  image.bind(array);
  edges<<<1, 1>>>(out, modern, false, image.object());
  cudaDestroyTextureObject(modern);
}
