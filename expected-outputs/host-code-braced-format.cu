// The old functions gave a bare list its type; the new ones take a pointer too.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static tex2obj::Texture<float, 2> image;

void load(float *data, cudaArray *pixels) {
  table.bind(0, data, cudaChannelFormatDesc{32, 0, 0, 0, cudaChannelFormatKindFloat}, 4);
  image.bind(pixels, cudaChannelFormatDesc{32, 0, 0, 0, cudaChannelFormatKindFloat});
}
