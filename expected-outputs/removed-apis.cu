// Exact replacements are made. The user's own names are left.
// RUN: %check-migration --fix-removed-apis | not grep warning:

#include "tex2obj_properties.h"
#include <cuda_runtime.h>

struct Timer {
  int clockRate;
  float saturate(float x) const;
};

__global__ void clamp(float *data) { *data = __saturatef(*data); }

int describe(cudaDeviceProp *all, const Timer &timer) {
  cudaDeviceProp properties;
  int propertiesClockRate;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&propertiesClockRate, cudaDevAttrClockRate, 0);
  cudaDeviceSetCacheConfig(cudaFuncCachePreferL1);
  cudaDeviceSynchronize();
  cudaDeviceReset();
  return propertiesClockRate + tex2obj::deviceAttribute(all[1], cudaDevAttrMemoryClockRate) + tex2obj::deviceAttribute(*all, cudaDevAttrComputeMode) +
         timer.clockRate;
}
