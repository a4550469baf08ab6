#include "tex2obj.h"
#include <cstdio>

#define CHECK(call) if (call) return 1
#define DECLARE(name) static tex2obj::Texture<float, 2> name
typedef tex2obj::Texture<float, 2> Picture;

static tex2obj::Texture<float, 2> mask, steady;
static Picture overlay(0, cudaFilterModeLinear);
DECLARE(made);
static tex2obj::Surface<void, 2> canvas;

void tint(cudaArray *array, bool smooth, float *out);

__global__ void weigh(float *out, bool masked, cudaTextureObject_t mask, cudaTextureObject_t steady,
                      cudaTextureObject_t overlay, cudaTextureObject_t made, cudaSurfaceObject_t canvas) {
  *out = masked ? tex2D<float>(mask, 1.f, .5f) + tex2D<float>(steady, 0, 0) + tex2D<float>(overlay, 0, 0) + tex2D<float>(made, 0, 0) : 1;
  if (masked)
    surf2Dwrite(*out, canvas, 8, 2);
}

int main() {
  float pixels[64], *out;
  for (int i = 0; i < 64; ++i) pixels[i] = 100.f + i;
  cudaMallocManaged(&out, sizeof *out);
  cudaArray *array;
  cudaMallocArray(&array, &mask.channelDesc, 8, 8, cudaArraySurfaceLoadStore);
  cudaMemcpy2DToArray(array, 0, 0, pixels, 32, 32, 8, cudaMemcpyHostToDevice);
  steady.normalized = true;
  steady.addressMode[0] = cudaAddressModeWrap;
  CHECK(steady.bind(array));
  mask.bind(array);
  overlay.bind(array);
  made.bind(array);
  canvas.bind(array);
  weigh<<<1, 1>>>(out, true, mask.object(), steady.object(), overlay.object(), made.object(), canvas.object());
  cudaDeviceSynchronize();
  printf("%g\n", *out);
  tint(array, true, out);
  printf("%g\n", *out);

  tex2obj::freeArray(array);
  mask.filterMode = cudaFilterModeLinear;
  overlay.addressMode[1] = cudaAddressModeBorder;
  weigh<<<1, 1>>>(out, false, mask.object(), steady.object(), overlay.object(), made.object(), canvas.object());
  CHECK(cudaDeviceSynchronize());
  printf("%g\n", *out);
}
