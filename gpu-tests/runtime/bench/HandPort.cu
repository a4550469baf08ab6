// Original.cu's loops as they are usually ported: create, launch, destroy.
#include "Harness.cuh"

template <int Count> struct Objects {
  cudaTextureObject_t Each[Count];
};

template <int Count, bool Linear>
__global__ void fetch(float *Out, long long Cycles, Objects<Count> Textures) {
  spin(Cycles);
  float Sum = 0;
  for (cudaTextureObject_t T : Textures.Each)
    Sum += Linear ? tex1Dfetch<float>(T, 1) : tex2D<float>(T, 1, 0);
  *Out = Sum;
}

template <int Count, bool Linear = false>
static void launch(float *Out, const Pace &P,
                   const cudaResourceDesc &Resource) {
  const cudaTextureDesc Sampler = {};
  Objects<Count> Textures;
  for (cudaTextureObject_t &T : Textures.Each)
    cudaCreateTextureObject(&T, &Resource, &Sampler, nullptr);
  fetch<Count, Linear><<<1, 1>>>(Out, P.Cycles, Textures);
  for (cudaTextureObject_t T : Textures.Each)
    cudaDestroyTextureObject(T);
}

static cudaResourceDesc linear(float *Buffer, size_t Bytes = 4096) {
  cudaResourceDesc Made = {cudaResourceTypeLinear};
  Made.res.linear = {Buffer, cudaCreateChannelDesc<float>(), Bytes};
  return Made;
}

static cudaResourceDesc pitched(float *Buffer) {
  cudaResourceDesc Made = {cudaResourceTypePitch2D};
  Made.res.pitch2D = {Buffer, cudaCreateChannelDesc<float>(), 128, 8, 512};
  return Made;
}

static cudaResourceDesc of(cudaArray_t Array) {
  return {cudaResourceTypeArray, {{Array}}};
}

int main() {
  float *Out = makeBuffer(1), *Pool = makeBuffer(1 << 20);
  float *Buffers[] = {makeBuffer(1024), makeBuffer(1024)};
  cudaArray_t Arrays[] = {makeArray(8), makeArray(8)};
  size_t NewSize = 4096;
  ArrayPool Unseen;
  for (const Pace &P : paces()) {
    P.loop("1 linear",
           [&](int Turn) { launch<1, true>(Out, P, linear(Buffers[Turn])); });
    P.loop("new buffer",
           [&](int) { launch<1, true>(Out, P, linear(Pool, NewSize += 4)); });
    P.loop("4 linear",
           [&](int Turn) { launch<4, true>(Out, P, linear(Buffers[Turn])); });
    P.loop("1 pitched",
           [&](int Turn) { launch<1>(Out, P, pitched(Buffers[Turn])); });
    P.loop("1 array", [&](int Turn) { launch<1>(Out, P, of(Arrays[Turn])); });
    P.loop("new array", [&](int) { launch<1>(Out, P, of(Unseen.next())); });
    P.loop("array made and freed", [&](int) {
      cudaArray_t Array = makeArray(8);
      launch<1>(Out, P, of(Array));
      cudaFreeArray(Array);
    });
    P.loop("4 pitched",
           [&](int Turn) { launch<4>(Out, P, pitched(Buffers[Turn])); });
    P.loop("4 arrays", [&](int Turn) { launch<4>(Out, P, of(Arrays[Turn])); });
  }
}
