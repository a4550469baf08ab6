// What the driver API cases share. Valid as C and as C++.
#ifndef DRIVER_H
#define DRIVER_H
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) check((call), __LINE__)

static inline void check(CUresult result, int line) {
  if (result != CUDA_SUCCESS) {
    printf("error %d at line %d\n", (int)result, line);
    exit(1);
  }
}

static inline CUmodule load(const char *file) {
  CUmodule module;
  CHECK(cuModuleLoad(&module, file));
  return module;
}

static inline void start(void) {
  CUcontext context;
  CHECK(cuInit(0));
  CHECK(cuDevicePrimaryCtxRetain(&context, 0));
  CHECK(cuCtxSetCurrent(context));
}

static inline CUfunction kernel(CUmodule module, const char *name) {
  CUfunction function;
  CHECK(cuModuleGetFunction(&function, module, name));
  return function;
}

static inline CUdeviceptr upload(const void *data, size_t bytes) {
  CUdeviceptr memory;
  CHECK(cuMemAlloc(&memory, bytes));
  CHECK(cuMemcpyHtoD(memory, data, bytes));
  CHECK(cuCtxSynchronize());
  return memory;
}

// 1,024 floats that count up from `first`.
static inline CUdeviceptr ramp(float first) {
  float values[1024];
  for (int i = 0; i < 1024; ++i)
    values[i] = first + i;
  return upload(values, sizeof values);
}

static inline void fill(CUarray array, float first) {
  CUDA_ARRAY3D_DESCRIPTOR shape;
  CUDA_MEMCPY3D copy;
  CHECK(cuArray3DGetDescriptor(&shape, array));
  memset(&copy, 0, sizeof copy);
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = ramp(first);
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  copy.srcPitch = copy.WidthInBytes = shape.Width * sizeof(float);
  copy.srcHeight = copy.Height = shape.Height ? shape.Height : 1;
  copy.Depth = shape.Depth ? shape.Depth : 1;
  CHECK(cuMemcpy3D(&copy));
  CHECK(cuMemFree(copy.srcDevice));
}

static inline CUarray rampArray(float first, size_t width, size_t height,
                                size_t depth, unsigned flags) {
  const CUDA_ARRAY3D_DESCRIPTOR shape = {
      width, height, depth, CU_AD_FORMAT_FLOAT, 1, flags};
  CUarray array;
  CHECK(cuArray3DCreate(&array, &shape));
  fill(array, first);
  return array;
}

static inline void print(const char *label, CUdeviceptr eightFloats) {
  float values[8];
  CHECK(cuCtxSynchronize());
  CHECK(cuMemcpyDtoH(values, eightFloats, sizeof values));
  printf("%s:", label);
  for (int i = 0; i < 8; ++i)
    printf(" %g", values[i]);
  printf("\n");
}

// Prints what the eight threads of a kernel `name(float *out)` write.
static inline void show(const char *label, CUmodule module, const char *name) {
  CUdeviceptr out = ramp(-100);
  void *arguments[] = {&out};
  CHECK(cuLaunchKernel(kernel(module, name), 1, 1, 1, 8, 1, 1, 0, NULL,
                       arguments, NULL));
  print(label, out);
  CHECK(cuMemFree(out));
}
#endif
