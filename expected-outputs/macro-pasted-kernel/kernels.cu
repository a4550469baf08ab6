#include "tex2obj.h"
#include "kernels.cuh"

static tex2obj::Texture<float> factors;
static __device__ cudaTextureObject_t factors_object;
static const tex2obj::Publisher factors_publisher(factors, factors_object);
static tex2obj::Texture<float> steps;
static __device__ cudaTextureObject_t steps_object;
static const tex2obj::Publisher steps_publisher(steps, steps_object);

void attach(float *data) {
  factors.bind(0, data);
  steps.bind(0, data);
}

__global__ void TYPED(scale)(float *out, int factor) { *out = factor * tex1Dfetch<float>(factors_object, 0); }
__global__ void shift_f32(float *out, int step) { *out = step + tex1Dfetch<float>(steps_object, 0); }
