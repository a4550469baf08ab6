// The absent header's class may declare density() virtual, and call it.
// RUN: %check-migration --expect device-variable,missing-header --no-compile-input --no-compile | FileCheck %s

#include "shape.h"

texture<float> table;

// CHECK: :[[@LINE+1]]:16: note: 'table' goes by a device-side variable: this base class is unknown
struct Vapor : Shape {};
struct Cloud : Vapor {
  __device__ float density(int i) const { return tex1Dfetch(table, i); }
};

__global__ void weigh(float *out) { *out = Cloud().density(0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  weigh<<<1, 1>>>(data);
}
