// Only the groups whose binds have no plain equivalent keep the header.
// RUN: %check-migration --expect header-kept:3 --style=inline | FileCheck %s

#include "tex2obj.h"
static cudaTextureObject_t plain;
static cudaTextureDesc plainSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static tex2obj::Texture<float> offset, looped, guarded;

__global__ void first(float *out, cudaTextureObject_t plain) { *out = tex1Dfetch<float>(plain, 0); }
__global__ void second(float *out, cudaTextureObject_t offset) { *out = tex1Dfetch<float>(offset, 0); }
__global__ void third(float *out, cudaTextureObject_t looped) { *out = tex1Dfetch<float>(looped, 0); }
__global__ void fourth(float *out, cudaTextureObject_t guarded) { *out = tex1Dfetch<float>(guarded, 0); }

int main(int count, char **) {
  float *data;
  size_t skipped;
  cudaMalloc(&data, 64);
  cudaResourceDesc plainResource = {};
  plainResource.resType = cudaResourceTypeLinear;
  plainResource.res.linear.devPtr = (void *)data;
  plainResource.res.linear.desc = cudaCreateChannelDesc<float>();
  plainResource.res.linear.sizeInBytes = 64;
  if (plain) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(plain);
    plain = 0;
  }
  cudaCreateTextureObject(&plain, &plainResource, &plainSampler, NULL);
  // CHECK: :[[@LINE+1]]:3: note: 'offset' keeps the support header: this bind may report{{.*}} [header-kept]
  offset.bind(&skipped, data + 1, 60);
  // CHECK: :[[@LINE+1]]:10: note: 'looped' keeps the support header: no statement can be{{.*}} [header-kept]
  while (looped.bind(0, data, 64) != cudaSuccess)
    cudaGetLastError();
  // CHECK: :[[@LINE+1]]:16: note: 'guarded' keeps the support header: no statement can be{{.*}} [header-kept]
  count > 1 && guarded.bind(0, data, 64);
  first<<<1, 1>>>(data, plain);
  second<<<1, 1>>>(data, offset.object());
  third<<<1, 1>>>(data, looped.object());
  fourth<<<1, 1>>>(data, guarded.object());
}
