// Writes that lead to a bind need no list, whatever harmless code comes between.
// RUN: %check-migration | not grep warning:
#include "tex2obj.h"
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) do { cudaError_t status = (call); if (status) return status; } while (0)
#ifdef NDEBUG
#define REQUIRE(call) call
#else
#define REQUIRE(call) if ((call) != cudaSuccess) { fprintf(stderr, "failed\n"); exit(1); }
#endif

static tex2obj::Texture<float, 2> checked, either, helped, pointed, looped;

__global__ void sample(float *out, cudaTextureObject_t checked, cudaTextureObject_t either,
                       cudaTextureObject_t helped, cudaTextureObject_t pointed,
                       cudaTextureObject_t looped) {
  *out = tex2D<float>(checked, 0, 0) + tex2D<float>(either, 0, 0) + tex2D<float>(helped, 0, 0);
  *out += tex2D<float>(pointed, 0, 0) + tex2D<float>(looped, 0, 0);
}

static void attachHelped(cudaArray *array) { REQUIRE(helped.bind(array)); }

static void attach(tex2obj::Reference *reference, cudaArray *array, cudaChannelFormatDesc format) {
  reference->filterMode = cudaFilterModeLinear;
  tex2obj::call::bindArray(reference, array, &format);
}

cudaError_t run(float *out, cudaArray *other, bool smooth) {
  cudaArray *array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  checked.filterMode = cudaFilterModeLinear;
  std::vector<float> pixels(64, 1.f);
  CHECK(cudaMallocArray(&array, &format, 8, 8));
  REQUIRE(cudaMemcpy2DToArray(array, 0, 0, pixels.data(), 32, 32, 8, cudaMemcpyHostToDevice));
  printf("binding\n");
  fflush(stdout);
  CHECK(checked.bind(array));

  if (smooth)
    either.filterMode = cudaFilterModeLinear;
  if (other)
    either.bind(other);
  else
    either.bind(array);

  helped.normalized = 1;
  attachHelped(array);
  attach(&pointed, array, format);

  for (int axis = 0; axis < 2; ++axis)
    looped.addressMode[axis] = cudaAddressModeWrap;
  looped.bind(array);
  sample<<<1, 1>>>(out, checked.object(), either.object(), helped.object(), pointed.object(),
                   looped.object());
  return cudaSuccess;
}
