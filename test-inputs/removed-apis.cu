// Exact replacements are made. The user's own names are left.
// RUN: %check-migration --fix-removed-apis | not grep warning:

#include <cuda_runtime.h>

struct Timer {
  int clockRate;
  float saturate(float x) const;
};

__global__ void clamp(float *data) { *data = saturate(*data); }

int describe(cudaDeviceProp *all, const Timer &timer) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  cudaThreadSetCacheConfig(cudaFuncCachePreferL1);
  cudaThreadSynchronize();
  cudaThreadExit();
  return properties.clockRate + all[1].memoryClockRate + all->computeMode +
         timer.clockRate;
}
