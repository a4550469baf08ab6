// A kernel is stored untyped, so a launch without the handle would still compile.
// RUN: %check-migration --expect device-variable | FileCheck %s

#include "tex2obj.h"
static tex2obj::Texture<float> bodies;
static __device__ cudaTextureObject_t bodies_object;
static const tex2obj::Publisher bodies_publisher(bodies, bodies_object);

__global__ void gravity(float *out) { *out = tex1Dfetch<float>(bodies_object, 0); }

struct Kernel {
  const void *address;
  void *arguments[8];
  void execute() { cudaLaunchKernel(address, 1, 1, arguments, 0, 0); }
};

void run(float *data) {
  // CHECK: :[[@LINE+1]]:20: note: 'bodies' goes by a device-side variable: a kernel's{{.*}} [device-variable]
  Kernel kernel = {(const void *)&gravity, {&data}};
  bodies.bind(0, data);
  kernel.execute();
}
