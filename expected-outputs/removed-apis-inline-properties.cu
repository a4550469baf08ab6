// The inline style writes no support file for a property, known device or not.
// RUN: %check-migration --fix-removed-apis --style=inline | FileCheck %s
// CHECK: Would change 1 file.

#ifndef TEX2OBJ_PROPERTIES_H
#define TEX2OBJ_PROPERTIES_H
extern "C++" {
#include <cuda_runtime.h>
#include <string.h>
namespace tex2obj {
// Reads a field that cudaDeviceProp no longer has; 0 if no device matches.
inline int deviceAttribute(const cudaDeviceProp &properties, cudaDeviceAttr attribute) {
  int deviceCount = 0, answer = 0;
  cudaGetDeviceCount(&deviceCount);
  cudaDeviceProp other;
  for (int ordinal = 0; ordinal < deviceCount; ++ordinal)
    if (!cudaGetDeviceProperties(&other, ordinal) && !memcmp(&other.uuid, &properties.uuid, 16))
      cudaDeviceGetAttribute(&answer, attribute, ordinal);
  return answer;
}
} // namespace tex2obj
} // extern "C++"
#endif
#include <cstdio>

#define TRY(call) if (call) return -1

int mode(const cudaDeviceProp &given) { return tex2obj::deviceAttribute(given, cudaDevAttrComputeMode); }

int fastest(int count) {
  cudaDeviceProp properties;
  int propertiesClockRate;
  int propertiesMemoryClockRate;
  int best = 0;
  for (int device = 0; device < count; ++device) {
    TRY(cudaGetDeviceProperties(&properties, device));
    cudaDeviceGetAttribute(&propertiesClockRate, cudaDevAttrClockRate, device);
    cudaDeviceGetAttribute(&propertiesMemoryClockRate, cudaDevAttrMemoryClockRate, device);
    printf("%s %d\n", properties.name, propertiesMemoryClockRate);
    best = max(best, propertiesClockRate);
  }
  return best;
}
