// Kernels that another folder launches keep their parameters.
// RUN: %check-migration --expect device-variable:2 | FileCheck %s

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);
static tex2obj::Texture<float> weights;
static __device__ cudaTextureObject_t weights_object;
static const tex2obj::Publisher weights_publisher(weights, weights_object);

// CHECK: :[[@LINE+1]]:17: note: 'table' goes by a device-side variable: no launch of this kernel was found
__global__ void copy(float *out) { *out = tex1Dfetch<float>(table_object, 0); }

// CHECK: :[[@LINE+1]]:28: note: 'weights' goes by a device-side variable: another file's own prototype
extern "C" __global__ void weigh(float *out) { *out = tex1Dfetch<float>(weights_object, 0); }

void load(float *data) {
  table.bind(0, data);
  weights.bind(0, data);
}

void warmUp(float *data) { weigh<<<1, 1>>>(data); }
