// A functor outlives the binding, so a member would be stale.
// RUN: %check-migration --expect device-variable | FileCheck %s

#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

texture<float, 1> curve;

struct Sample {
  __device__ float operator()(int i) const { return tex1D(curve, i); }
};

void run(cudaArray *array, float *out) {
  Sample sample;
  cudaBindTextureToArray(curve, array);
  curve.filterMode = cudaFilterModeLinear;
  // CHECK: :[[@LINE+1]]:11: note: 'curve' goes by a device-side variable: its functor is{{.*}} [device-variable]
  thrust::tabulate(thrust::device, out, out + 8, sample);
}
