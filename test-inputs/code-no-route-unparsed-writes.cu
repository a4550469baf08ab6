// A sampler write that the AST lacks would not reach a device-side variable.
// RUN: %check-migration --exit 1 --expect no-route:2 --no-compile-input --no-compile | FileCheck %s

#include <absent/settings.h>

texture<float, 2> image, mask;

struct Row {
  __device__ float operator[](int x) const { return tex2D(image, x, 0) * tex2D(mask, x, 0); }
};

__global__ void copy(float *out) { *out = Row()[0]; }

void smooth(textureReference &any) {
  for (absent::Pass pass : absent::passes())
    // CHECK: :[[@LINE+1]]:9: error: 'mask' needs a device-side variable, {{.*}} [no-route]
    any.filterMode = cudaFilterModeLinear;
}

void run(cudaArray *pixels, float *out) {
  cudaBindTextureToArray(image, pixels);
  cudaBindTextureToArray(mask, pixels);
  smooth(mask);
  // CHECK: :[[@LINE+1]]:20: error: 'image' needs a device-side variable, {{.*}} [no-route]
  ABSENT_SET(image.normalized, 1);
  copy<<<1, 1>>>(out);
}
