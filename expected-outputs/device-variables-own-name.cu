// A fetch macro is given the reference itself, which is a pointer in the other branch.
// RUN: %check-migration --expect device-variable

#ifdef PLAIN_LOADS
#define FETCH(source, i) source[i]
__device__ float *ramp, *steps;
#else
#include "tex2obj.h"
#define FETCH(source, i) tex1Dfetch(source, i)
static tex2obj::Texture<float, 1> ramp_holder, steps_holder;
static __device__ decltype(ramp_holder)::Handle ramp;
static const tex2obj::Publisher ramp_publisher(ramp_holder, ramp);
static __device__ decltype(steps_holder)::Handle steps;
static const tex2obj::Publisher steps_publisher(steps_holder, steps);
#endif
#define KERNEL(name, source) __global__ void name(float* out) { *out = FETCH(source, 1) + FETCH(ramp, 0); }
KERNEL(fromRamp, ramp)
KERNEL(fromSteps, steps)
void run(float* values, float* in, float* out) {
#ifndef PLAIN_LOADS
  ramp_holder.bind(0, in, 16);
  steps_holder.bind(0, in, 4);
#endif
  fromRamp<<<1, 1>>>(out);
  fromSteps<<<1, 1>>>(out + 1);
}
