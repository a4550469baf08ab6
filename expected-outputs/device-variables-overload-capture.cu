// With a handle appended to the first overload, pick(0, 1u) must keep its callee.
// RUN: %check-migration --expect device-variable | FileCheck %s
// CHECK: note: {{.*}} the call would choose another overload [device-variable]

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__device__ float pick(int i) { return tex1Dfetch<float>(table_object, i); }
namespace noise {
__device__ float pick(long i, unsigned long long seed) { return i + seed; }
}
using namespace noise;

__global__ void sum(float *out) { *out = pick(0) + pick(0, 1u); }

void run(float *data) {
  table.bind(0, data);
  sum<<<1, 1>>>(data);
}
