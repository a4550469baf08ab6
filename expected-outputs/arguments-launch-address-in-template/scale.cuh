#include "tex2obj.h"
static tex2obj::Texture<float> factors;

template <class T> __global__ void scale(T *out, cudaTextureObject_t factors) { *out *= tex1Dfetch<float>(factors, 0); }

template <class Kernel> int maxThreads(Kernel kernel) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, (const void *)kernel);
  return attributes.maxThreadsPerBlock;
}

template <class T> void launchScale(T *out, float *data) {
  factors.bind(0, data, 4);
  scale<T><<<1, maxThreads(scale<T>)>>>(out, factors.object());
}
