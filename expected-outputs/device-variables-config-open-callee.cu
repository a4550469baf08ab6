// A -D may name any function here, so none that suits the call changes.
// RUN: %check-migration --expect device-variable --also-flags -DWEIGHT=fetchWeight | FileCheck %s
// CHECK: note: 'table' goes by a device-side variable: the build's flags choose the function that is called here

#include "tex2obj.h"
#ifndef WEIGHT
#define WEIGHT computeWeight
#endif

static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__device__ float fetchWeight(int i) { return tex1Dfetch<float>(table_object, i); }
__device__ float computeWeight(int i) { return i; }

__global__ void weigh(float *out) { *out = WEIGHT(0); }

void run(float *data) {
  table.bind(0, data);
  weigh<<<1, 1>>>(data);
}
