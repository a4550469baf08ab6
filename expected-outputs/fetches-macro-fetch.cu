// Fetches in a macro's body and in its arguments.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> image;
static tex2obj::Texture<int, 2> labels;

#define PIXEL(x) tex2D(image, x, 0)
#define AT(from, x) tex2D(from, x, 0)
#define TWICE(value) ((value) + (value))
#define LABELS labels

__global__ void sum(float *out, tex2obj::Handle<float, 2> image, tex2obj::Handle<int, 2> labels) {
  *out = PIXEL(0) + PIXEL(1) + TWICE(tex2D(image, 2, 0));
  *out += AT(image, 3) + AT(LABELS, 4);
}

void run(cudaArray **arrays, float *out) {
  image.bind(arrays[0]);
  LABELS.bind(arrays[1]);
  sum<<<1, 1>>>(out, image.handle(), labels.handle());
}
