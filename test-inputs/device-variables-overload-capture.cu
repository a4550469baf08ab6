// With a handle appended to the first overload, pick(0, 1u) must keep its callee.
// RUN: %check-migration --expect device-variable | FileCheck %s
// CHECK: note: {{.*}} the call would choose another overload [device-variable]

texture<float> table;

__device__ float pick(int i) { return tex1Dfetch(table, i); }
namespace noise {
__device__ float pick(long i, unsigned long long seed) { return i + seed; }
}
using namespace noise;

__global__ void sum(float *out) { *out = pick(0) + pick(0, 1u); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  sum<<<1, 1>>>(data);
}
