#include "image.h"

texture<float> table;

void Image::attach(textureReference &to) {
  attached = &to;
  cudaBindTexture(0, &to, 0, &to.channelDesc);
}

void load(Image &image) { image.attach(table); }
