// The old toolkit's branch keeps its own reference, and gets the handle of the one beside it.
// RUN: %check-migration --expect version-guarded | FileCheck %s --implicit-check-not=warning: --implicit-check-not=note:
// RUN: cd %t.migration/in-place/project && %legacy-nvcc -w -c *.cu -o %t.o

#include "tex2obj.h"
static tex2obj::Texture<float> weights;
#if CUDART_VERSION < 12000
// CHECK: :[[@LINE+1]]:16: note: 'cache' is left as it is
texture<float> cache;
#endif
// nvcc does not define this macro, so CUDA 12 takes the branch.
#if CUDA_VERSION < 12000
static tex2obj::Texture<float> seen;
#endif
// The build may turn this one on.
#ifndef FORCE
#define FORCE 0
#endif
#if FORCE || CUDART_VERSION < 12000
static tex2obj::Texture<float> forced;
#endif
// CHECK: Can migrate 3 of 3 references

__global__ void scale(float *data, cudaTextureObject_t weights) {
#if CUDART_VERSION < 12000
  *data = tex1Dfetch(cache, 0);
#endif
  *data *= tex1Dfetch<float>(weights, 0);
}

void run(float *data) {
  weights.bind(0, data);
#if CUDART_VERSION < 12000
  cudaBindTexture(0, cache, data);
  void *arguments[] = {&data};
  cudaTextureObject_t weightsHandle = weights.object();
  void *argumentsWithHandles[] = {arguments[0], &weightsHandle};
  cudaLaunchKernel((const void *)scale, 1, 1, argumentsWithHandles, 0, 0);
#else
  scale<<<1, 1>>>(data, weights.object());
#endif
}
