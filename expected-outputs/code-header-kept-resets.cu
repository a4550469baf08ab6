// Each texture but the last is used after a reset that found it bound.
// RUN: %check-migration --expect header-kept:4 --style=inline | FileCheck %s
#include "tex2obj.h"
#include <cstdlib>

#define cuda(call) cuda##call

static tex2obj::Texture<float> pasted;
static tex2obj::Texture<float> called;
static tex2obj::Texture<float> branch;
static tex2obj::Texture<float> handler;
static cudaTextureObject_t released;
static cudaTextureDesc releasedSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};

float *memory;

// CHECK-DAG: :[[@LINE+1]]:{{.*}} 'called' keeps the support header: it may be used again after this reset
void restart() { cudaDeviceReset(); }
void cleanUp() { handler.unbind(); }

int main() {
  for (int round = 0; round < 2; ++round) {
    pasted.bind(0, memory, 4);
    cudaResourceDesc releasedResource = {};
    releasedResource.resType = cudaResourceTypeLinear;
    releasedResource.res.linear.devPtr = (void *)memory;
    releasedResource.res.linear.desc = cudaCreateChannelDesc<float>();
    releasedResource.res.linear.sizeInBytes = 4;
    if (released) {
      cudaDeviceSynchronize();
      cudaDestroyTextureObject(released);
      released = 0;
    }
    cudaCreateTextureObject(&released, &releasedResource, &releasedSampler, NULL);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(released);
    released = 0;
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'pasted' keeps the support header: it may be used again
    cuda(DeviceReset());
  }
  called.bind(0, memory, 4);
  restart();
  called.unbind();

  branch.bind(0, memory, 4);
#ifdef RESTART
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'branch' keeps the support header: it may be used again
  cudaDeviceReset();
#endif
  branch.unbind();

  atexit(cleanUp);
  handler.bind(0, memory, 4);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'handler' keeps the support header: it may be used again
  cudaDeviceReset();
}
// CHECK: 1 of them without the support header
