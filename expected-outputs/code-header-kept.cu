// A launch sees a sampler write that no bind follows, so the header stays.
// RUN: %check-migration --expect header-kept --style=inline | FileCheck %s

#include "tex2obj.h"
static tex2obj::Texture<float, 1> curve(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});

__global__ void sample(float *out, cudaTextureObject_t curve) { *out = tex1D<float>(curve, 0.3f); }

int main() {
  cudaArray *array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 8);
  curve.bind(array);
  // CHECK: :[[@LINE+1]]:9: note: 'curve' keeps the support header: a launch may see this{{.*}} [header-kept]
  curve.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(0, curve.object());
}
