// The old toolkit's branch keeps its own reference, and gets the handle of the one beside it.
// RUN: %check-migration --expect version-guarded | FileCheck %s --implicit-check-not=warning: --implicit-check-not=note:
// RUN: cd %t.migration/in-place/project && %legacy-nvcc -w -c *.cu -o %t.o

texture<float> weights;
#if CUDART_VERSION < 12000
// CHECK: :[[@LINE+1]]:16: note: 'cache' is left as it is
texture<float> cache;
#endif
// nvcc does not define this macro, so CUDA 12 takes the branch.
#if CUDA_VERSION < 12000
texture<float> seen;
#endif
// The build may turn this one on.
#ifndef FORCE
#define FORCE 0
#endif
#if FORCE || CUDART_VERSION < 12000
texture<float> forced;
#endif
// CHECK: Can migrate 3 of 3 references

__global__ void scale(float *data) {
#if CUDART_VERSION < 12000
  *data = tex1Dfetch(cache, 0);
#endif
  *data *= tex1Dfetch(weights, 0);
}

void run(float *data) {
  cudaBindTexture(0, weights, data);
#if CUDART_VERSION < 12000
  cudaBindTexture(0, cache, data);
  void *arguments[] = {&data};
  cudaLaunchKernel((const void *)scale, 1, 1, arguments, 0, 0);
#else
  scale<<<1, 1>>>(data);
#endif
}
