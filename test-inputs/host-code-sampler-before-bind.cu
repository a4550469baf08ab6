// Writes that lead to a bind need no list, whatever harmless code comes between.
// RUN: %check-migration | not grep warning:
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) do { cudaError_t status = (call); if (status) return status; } while (0)
#ifdef NDEBUG
#define REQUIRE(call) call
#else
#define REQUIRE(call) if ((call) != cudaSuccess) { fprintf(stderr, "failed\n"); exit(1); }
#endif

texture<float, 2> checked, either, helped, pointed, looped;

__global__ void sample(float *out) {
  *out = tex2D(checked, 0, 0) + tex2D(either, 0, 0) + tex2D(helped, 0, 0);
  *out += tex2D(pointed, 0, 0) + tex2D(looped, 0, 0);
}

static void attachHelped(cudaArray *array) { REQUIRE(cudaBindTextureToArray(helped, array)); }

static void attach(textureReference *reference, cudaArray *array, cudaChannelFormatDesc format) {
  reference->filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(reference, array, &format);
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
  CHECK(cudaBindTextureToArray(checked, array));

  if (smooth)
    either.filterMode = cudaFilterModeLinear;
  if (other)
    cudaBindTextureToArray(either, other);
  else
    cudaBindTextureToArray(either, array);

  helped.normalized = 1;
  attachHelped(array);
  attach(&pointed, array, format);

  for (int axis = 0; axis < 2; ++axis)
    looped.addressMode[axis] = cudaAddressModeWrap;
  cudaBindTextureToArray(looped, array);
  sample<<<1, 1>>>(out);
  return cudaSuccess;
}
