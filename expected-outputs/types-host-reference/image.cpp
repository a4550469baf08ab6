#include "image.h"
#include "tex2obj.h"
#include <cuda_runtime.h>

void Image::bindTo(tex2obj::Reference &reference) {
  reference.bind(0, data, &reference.channelDesc, 64);
}
