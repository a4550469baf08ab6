// Without its handle, a call would go to CUDA's floor(float).
// RUN: %check-migration --expect device-variable | FileCheck %s
// CHECK: note: 'table' goes by a device-side variable: a call without the handle could fall to a library's function

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__device__ float floor(short level) { return tex1Dfetch<float>(table_object, level); }

__global__ void copy(float *out, short level) { *out = floor(level); }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, 0);
}
