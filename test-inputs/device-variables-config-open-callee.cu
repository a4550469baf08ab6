// A -D may name any function here, so none that suits the call changes.
// RUN: %check-migration --expect device-variable --also-flags -DWEIGHT=fetchWeight | FileCheck %s
// CHECK: note: 'table' goes by a device-side variable: the build's flags choose the function that is called here

#ifndef WEIGHT
#define WEIGHT computeWeight
#endif

texture<float> table;

__device__ float fetchWeight(int i) { return tex1Dfetch(table, i); }
__device__ float computeWeight(int i) { return i; }

__global__ void weigh(float *out) { *out = WEIGHT(0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  weigh<<<1, 1>>>(data);
}
