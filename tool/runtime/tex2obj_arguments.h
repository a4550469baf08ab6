// Written by tex2obj. You may use, change and distribute it under your own project's terms.
#ifndef TEX2OBJ_LOCATION // For C and C++: the arguments that CUDA 13 changed, in either form.
#include <cuda_runtime_api.h>
#if CUDART_VERSION >= 13000
static inline struct cudaMemLocation tex2objLocation(int device) {
  struct cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  struct cudaMemLocation gpu = {cudaMemLocationTypeDevice, device < 0 ? 0 : device};
  return device == cudaCpuDeviceId ? host : gpu;
}
#define TEX2OBJ_LOCATION(device) tex2objLocation(device)
#define TEX2OBJ_LOCATION_AND_FLAGS(device) tex2objLocation(device), 0
#define TEX2OBJ_NULL_AND(argument) NULL, argument
#else
#define TEX2OBJ_LOCATION(device) device
#define TEX2OBJ_LOCATION_AND_FLAGS(device) device
#define TEX2OBJ_NULL_AND(argument) argument
#endif
#endif
