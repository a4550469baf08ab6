// Every host call in its C++ and its C form, and every sampler field.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> image(
  {{tex2obj::Late::addressMode0, cudaAddressModeMirror},
   {tex2obj::Late::addressMode1, cudaAddressModeMirror},
   {tex2obj::Late::disableTrilinearOptimization, 1},
   {tex2obj::Late::filterMode, cudaFilterModeLinear},
   {tex2obj::Late::maxAnisotropy, 4},
   {tex2obj::Late::minMipmapLevelClamp, 0.5f},
   {tex2obj::Late::mipmapFilterMode, cudaFilterModeLinear},
   {tex2obj::Late::mipmapLevelBias, 0.5f},
   {tex2obj::Late::normalized, 1},
   {tex2obj::Late::sRGB, 1}});

void bind(float *data, cudaArray_t array, cudaMipmappedArray_t levels) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  size_t offset;
  image.bind(&offset, data);
  image.bind(&offset, data, 64);
  image.bind(&offset, data, format);
  image.bind(&offset, data, format, 64);
  image.bind(&offset, data, &format);
  image.bind(&offset, data, &format, 64);
  image.bind2D(0, data, 4, 4, 512);
  image.bind2D(0, data, format, 4, 4, 512);
  image.bind2D(0, data, &format, 4, 4, 512);
  image.bind(array);
  image.bind(array, format);
  image.bind(array, &format);
  image.bind(levels);
  image.bind(levels, format);
  image.bind(levels, &format);
  image.alignmentOffset(&offset);
  image.alignmentOffset(&offset);
  image.unbind();
  image.unbind();
  cudaFreeMipmappedArray(levels);
}

void configure() {
  image.normalized = image.sRGB = image.disableTrilinearOptimization = 1;
  image.filterMode = image.mipmapFilterMode = cudaFilterModeLinear;
  image.addressMode[0] = image.addressMode[1] = cudaAddressModeMirror;
  image.maxAnisotropy = 4;
  image.mipmapLevelBias = image.minMipmapLevelClamp = 0.5f;
  image.maxMipmapLevelClamp += 3;
}
