// The lines of an inline bind go before its statement, so each macro around it must run it first.
// RUN: %check-migration --expect header-kept:3 --style=inline --also-flags -DNDEBUG | FileCheck %s

#include "tex2obj.h"
#include <assert.h>
#include <stdlib.h>

#define CHECKED(call) do { cudaError_t status; status = call; if (status) abort(); } while (0)
#define SAFELY CHECKED
#define STEP(call) do { float *old = front; front = back; back = old; call; } while (0)
#ifdef NDEBUG
#define DEBUG_ONLY(call)
#else
#define DEBUG_ONLY(call) SAFELY(call)
#endif

static cudaTextureObject_t checked;
static cudaTextureDesc checkedSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static tex2obj::Texture<float> swapped;
static tex2obj::Texture<float> skipped;
static tex2obj::Texture<float> asserted;

int main() {
  float *front, *back;
  cudaMalloc(&front, 8);
  cudaMalloc(&back, 8);
  cudaResourceDesc checkedResource = {};
  checkedResource.resType = cudaResourceTypeLinear;
  checkedResource.res.linear.devPtr = (void *)front;
  checkedResource.res.linear.desc = cudaCreateChannelDesc<float>();
  checkedResource.res.linear.sizeInBytes = 8;
  if (checked) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(checked);
    checked = 0;
  }
  SAFELY(cudaCreateTextureObject(&checked, &checkedResource, &checkedSampler, NULL));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'swapped' keeps the support header: a macro around this call may skip it, or do something first
  STEP(swapped.bind(0, front, 8));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'skipped' keeps the support header: a macro
  DEBUG_ONLY(skipped.bind(0, front, 8));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'asserted' keeps the support header: a macro
  assert(asserted.unbind() == cudaSuccess);
}
