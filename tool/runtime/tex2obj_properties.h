// Written by tex2obj. You may use, change and distribute it under your own project's terms.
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
