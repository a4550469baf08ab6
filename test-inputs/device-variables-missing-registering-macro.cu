// The absent header's macros may keep these kernels' addresses. Clang reads them as declarations.
// RUN: %check-migration --no-compile-input --no-compile --expect missing-header,device-variable:3 | FileCheck %s

#include "registry.h"

texture<float> a;
texture<float> b;
texture<float> c;

__global__ void alone(float *out) { *out = tex1Dfetch(a, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(b, 0); }
__global__ void relax_kernel(float *out) { *out = tex1Dfetch(c, 0); }

// CHECK: :[[@LINE+1]]:{{.*}} note: 'a' goes by a device-side variable
REGISTER(alone);
// CHECK: :[[@LINE+1]]:{{.*}} note: 'b' goes by a device-side variable
DEFINE_LAUNCHER(launchSecond, second)

void run(float *data) {
  cudaBindTexture(0, a, data);
  cudaBindTexture(0, b, data);
  alone<<<1, 1>>>(data);
  second<<<1, 1>>>(data);
  cudaBindTexture(0, c, data);
  relax_kernel<<<1, 1>>>(data);
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'c' goes by a device-side variable: an unknown macro may paste its name
  LAUNCH_COOPERATIVE(relax, 1, 32, data);
}
