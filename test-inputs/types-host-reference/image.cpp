#include "image.h"
#include <cuda_runtime.h>

void Image::bindTo(textureReference &reference) {
  cudaBindTexture(0, &reference, data, &reference.channelDesc, 64);
}
