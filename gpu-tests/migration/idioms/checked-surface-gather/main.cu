// Surfaces and textures swapped over two arrays, passed by value and through
// host helpers, with gathers and a sampler that changes after the bind.
#include "expect.h"

typedef texture<float, 2> Image;

namespace stage {
Image source;
surface<void, 2> target;
} // namespace stage
texture<float, 2> corners;

__device__ float texel(Image image, int i) {
  return tex2D(image, i % 8 + 0.5f, i / 8 + 0.5f);
}

__device__ void store(float value, int i) {
  surf2Dwrite(value, stage::target, i % 8 * sizeof(float), i / 8,
              cudaBoundaryModeTrap);
}

__global__ void addOne() {
  store(texel(stage::source, threadIdx.x) + 1, threadIdx.x);
}

__global__ void readBack(float *out) {
  using stage::target;
  const int x = threadIdx.x % 8 * sizeof(float), y = threadIdx.x / 8;
  float value;
  surf2Dread(&value, target, x, y);
  out[threadIdx.x] = value + surf2Dread<float>(target, x, y);
}

__global__ void gather(float *out) {
  const float4 four = tex2Dgather(corners, 1.0f, 1.0f);
  out[threadIdx.x] =
      four.x + four.y + four.z + four.w + texel(corners, threadIdx.x);
}

__global__ void between(float *out) {
  out[threadIdx.x] = tex2D(stage::source, 1.25f, 0.5f);
}

static void attach(const textureReference *from, const surfaceReference *to,
                   cudaArray **arrays) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CHECK(cudaBindTextureToArray(from, arrays[0], &format));
  CHECK(cudaBindSurfaceToArray(to, arrays[1], &format));
}

int main() {
  float *out = ramp(0);
  cudaArray *arrays[] = {rampArray(10, cudaArraySurfaceLoadStore),
                         rampArray(0, cudaArraySurfaceLoadStore)};
  for (int pass = 1; pass <= 3; ++pass) {
    attach(&stage::source, &stage::target, arrays);
    addOne<<<1, N>>>();
    readBack<<<1, N>>>(out);
    expect("pass", out, 2 * (10 + pass), 2);
    cudaArray *written = arrays[1];
    arrays[1] = arrays[0];
    arrays[0] = written;
  }

  between<<<1, N>>>(out);
  expect("point", out, 13, 0);
  stage::source.filterMode = cudaFilterModeLinear;
  between<<<1, N>>>(out);
  expect("linear", out, 12.75f, 0);

  CHECK(
      cudaBindTextureToArray(corners, rampArray(100, cudaArrayTextureGather)));
  gather<<<1, N>>>(out);
  expect("gather", out, 518, 1);
  CHECK(cudaFreeArray(arrays[0]));
  CHECK(cudaFreeArray(arrays[1]));
}
