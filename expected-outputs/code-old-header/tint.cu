#include "tex2obj.h"
static tex2obj::Texture<float, 2> image(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear},
   {tex2obj::Late::filterMode, cudaFilterModePoint}});
static __constant__ cudaTextureObject_t image_object;
static const tex2obj::Publisher image_publisher(image, image_object);

__global__ void sample(float *out) { *out = tex2D<float>(image_object, 1.25f, .5f); }

static void launch(const void *kernel, float *out) {
  void *arguments[] = {&out};
  cudaLaunchKernel(kernel, 1, 1, arguments, 0, 0);
}

void tint(cudaArray *array, bool smooth, float *out) {
  if (array)
    image.bind(array);
  image.filterMode = smooth ? cudaFilterModeLinear : cudaFilterModePoint;
  image.publish();
  launch((const void *)sample, out);
  cudaDeviceSynchronize();
}
