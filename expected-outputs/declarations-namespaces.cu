// Namesakes in two namespaces meet in one kernel; a third is in an unnamed one.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
namespace left {
static tex2obj::Texture<float> image;
__device__ float read(cudaTextureObject_t image) { return tex1Dfetch<float>(image, 0); }
} // namespace left

namespace right {
static tex2obj::Texture<float> image;
}

namespace {
tex2obj::Texture<int> hidden;
}

__global__ void compare(float *out, cudaTextureObject_t image_left, cudaTextureObject_t image_right,
                        cudaTextureObject_t hidden) {
  *out = left::read(image_left) - tex1Dfetch<float>(image_right, 0) + tex1Dfetch<int>(hidden, 0);
}

void run(float *data) {
  left::image.bind(0, data);
  right::image.bind(0, data);
  hidden.bind(0, data);
  compare<<<1, 1>>>(data, ::left::image.object(), ::right::image.object(), hidden.object());
}
