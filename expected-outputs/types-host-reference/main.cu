#include "tex2obj.h"
#include "image.h"

static tex2obj::Texture<float> pixels;

__global__ void copy(float *out, cudaTextureObject_t pixels) { *out = tex1Dfetch<float>(pixels, 0); }

int main() {
  Image image = {};
  image.bindTo(pixels);
  copy<<<1, 1>>>(image.data, pixels.object());
}
