#include "image.h"

texture<float> pixels;

__global__ void copy(float *out) { *out = tex1Dfetch(pixels, 0); }

int main() {
  Image image = {};
  image.bindTo(pixels);
  copy<<<1, 1>>>(image.data);
}
