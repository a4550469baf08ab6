// Each function gets only the textures that it reaches, at any depth.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> near, far;

__device__ float fourth(int i, cudaTextureObject_t far) { return tex1Dfetch<float>(far, i); }
__device__ float third(int i, cudaTextureObject_t far) { return fourth(i + 1, far); }
__device__ float plain(int i) { return i; }
__device__ float second(int i, cudaTextureObject_t far) { return third(i, far) + plain(i); }
__device__ float first(int i, cudaTextureObject_t near, cudaTextureObject_t far) { return second(i, far) + tex1Dfetch<float>(near, i); }

__global__ void deep(float *out, cudaTextureObject_t near, cudaTextureObject_t far) { *out = first(0, near, far); }
__global__ void shallow(float *out) { *out = plain(0); }

void run(float *data) {
  near.bind(0, data);
  far.bind(0, data);
  deep<<<1, 1>>>(data, near.object(), far.object());
  shallow<<<1, 1>>>(data);
}
