// A device function deduces its texel type through an alias template.
// RUN: %check-migration

#include "tex2obj.h"
template <class T> using Line = tex2obj::Texture<T, 1, cudaReadModeElementType>;
static Line<float> ramp;
template <class T> __device__ T twice(tex2obj::Handle<T, 1, cudaReadModeElementType> source, int i) { return 2 * tex1Dfetch(source, i); }
__global__ void pick(float* out, decltype(::ramp)::Handle ramp) { *out = twice(ramp, 2); }
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  pick<<<1, 1>>>(out, ramp.handle());
}
