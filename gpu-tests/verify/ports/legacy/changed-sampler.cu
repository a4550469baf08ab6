// A reference's sampler fields are read at each launch, so changing them needs
// no new bind.
#include <cstdio>

texture<float, 2> image;

__global__ void sample(float *out, float x, float y) {
  *out = tex2D(image, x, y);
}

void setSmoothing(bool on) {
  image.filterMode = on ? cudaFilterModeLinear : cudaFilterModePoint;
}

static int show(const char *label, float *out, float x, float y) {
  float value = -1;
  sample<<<1, 1>>>(out, x, y);
  cudaError_t status =
      cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("%s %g\n", label, value);
  return status != cudaSuccess;
}

int main() {
  float pixels[64], *out;
  for (int i = 0; i < 64; ++i)
    pixels[i] = 100.f + i;
  cudaArray_t array;
  cudaMallocArray(&array, &image.channelDesc, 8, 8);
  cudaMemcpy2DToArray(array, 0, 0, pixels, 32, 32, 8, cudaMemcpyHostToDevice);
  cudaMalloc(&out, sizeof(float));
  int failed = cudaBindTextureToArray(image, array) != cudaSuccess;

  failed += show("point", out, 1.f, .5f);
  setSmoothing(true);
  failed += show("linear", out, 1.f, .5f);
  setSmoothing(false);
  image.normalized = true;
  failed += show("clamped", out, 1.25f, 0.f);
  for (int axis = 0; axis < 2; ++axis)
    image.addressMode[axis] = cudaAddressModeWrap;
  failed += show("wrapped", out, 1.25f, 0.f);
  return failed;
}
