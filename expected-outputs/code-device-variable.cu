// A functor outlives the binding, so a member would be stale.
// RUN: %check-migration --expect device-variable | FileCheck %s

#include "tex2obj.h"
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

static tex2obj::Texture<float, 1> curve(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
static __device__ cudaTextureObject_t curve_object;
static const tex2obj::Publisher curve_publisher(curve, curve_object);

struct Sample {
  __device__ float operator()(int i) const { return tex1D<float>(curve_object, i); }
};

void run(cudaArray *array, float *out) {
  Sample sample;
  curve.bind(array);
  curve.filterMode = cudaFilterModeLinear;
  curve.publish();
  // CHECK: :[[@LINE+1]]:11: note: 'curve' goes by a device-side variable: its functor is{{.*}} [device-variable]
  thrust::tabulate(thrust::device, out, out + 8, sample);
}
