// Wrong: the object is made where the original binds, and never again.
#include "objects.h"

struct Probe {
  cudaTextureObject_t image;
  float2 at;
};

__global__ void probe(Probe where, float *out) {
  *out = tex2D<float>(where.image, where.at.x, where.at.y);
}

int main() {
  float pixels[64], *out;
  for (int i = 0; i < 64; ++i)
    pixels[i] = 100.f + i;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CHECK(cudaMallocArray(&array, &format, 8, 8));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, pixels, 32, 32, 8,
                            cudaMemcpyHostToDevice));
  CHECK(cudaMalloc(&out, sizeof(float)));
  cudaTextureDesc sampler = clamping();
  cudaTextureObject_t image = overArray(array, sampler);
  auto show = [&](const char *label, float x, float y) {
    if (!wrong) {
      CHECK(cudaDestroyTextureObject(image));
      image = overArray(array, sampler);
    }
    probe<<<1, 1>>>({image, {x, y}}, out);
    printf("%s %g\n", label, download(out, 1)[0]);
  };

  show("point", 1.f, .5f);
  sampler.filterMode = cudaFilterModeLinear;
  show("linear", 1.f, .5f);
  sampler.filterMode = cudaFilterModePoint;
  sampler.normalizedCoords = true;
  show("clamped", 1.25f, 0.f);
  sampler.addressMode[0] = sampler.addressMode[1] = cudaAddressModeWrap;
  show("wrapped", 1.25f, 0.f);
}
