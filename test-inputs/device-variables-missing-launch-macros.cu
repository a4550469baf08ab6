// The absent header's macros launch these kernels.
// RUN: %check-migration --expect device-variable:4,missing-header --no-compile-input --no-compile | FileCheck %s

#include "launch.h"

texture<float> a;
texture<float> b;
texture<float> c;
texture<float> d;

__global__ void bracketed(float *out) { *out = tex1Dfetch(a, 0); }
__global__ void handed(float *out) { *out = tex1Dfetch(b, 0); }
__global__ void spread(float *out, int at) { *out = tex1Dfetch(c, at); }

void run(float *data) {
  cudaBindTexture(0, a, data);
  cudaBindTexture(0, b, data);
  cudaBindTexture(0, c, data);
  cudaBindTexture(0, d, data);
  bracketed<<<1, 1>>>(data);
  handed<<<1, 1>>>(data);
  spread<<<1, 1>>>(data, 0);
  // CHECK: :[[@LINE+1]]:3: note: 'a' goes by a device-side variable: it is named in a statement that does not parse
  bracketed GRID(1, 32)(data);
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'b' goes by a device-side variable
  LAUNCH(handed, 1, 32, data);
  // CHECK: :[[@LINE+1]]:3: note: 'c' goes by a device-side variable: this call does not parse
  spread<<<1, 1>>>(BOTH_ARGUMENTS);
  // CHECK: :[[@LINE+1]]:3: note: 'd' goes by a device-side variable: the prototype that this call relies on
  later<<<1, 1>>>(data);
}

__global__ void later(float *out) { *out = tex1Dfetch(d, 0); }
