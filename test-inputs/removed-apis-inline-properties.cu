// The inline style writes no support file for a property, known device or not.
// RUN: %check-migration --fix-removed-apis --style=inline | FileCheck %s
// CHECK: Would change 1 file.

#include <cstdio>

#define TRY(call) if (call) return -1

int mode(const cudaDeviceProp &given) { return given.computeMode; }

int fastest(int count) {
  cudaDeviceProp properties;
  int best = 0;
  for (int device = 0; device < count; ++device) {
    TRY(cudaGetDeviceProperties(&properties, device));
    printf("%s %d\n", properties.name, properties.memoryClockRate);
    best = max(best, properties.clockRate);
  }
  return best;
}
