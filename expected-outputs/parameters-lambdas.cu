// Lambdas inside a kernel, and one that the host passes to a kernel.
// RUN: %check-migration -- --extended-lambda | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> inner, outer;

__global__ void local(float *out, cudaTextureObject_t inner) {
  auto capturing = [&](int i) { return tex1Dfetch<float>(inner, i); };
  auto bare = [](cudaTextureObject_t inner) { return tex1Dfetch<float>(inner, 0); };
  *out = capturing(1) + bare(inner);
}

template <class F> __global__ void apply(float *out, F f, cudaTextureObject_t outer) { *out = f(0, outer); }

void run(float *data) {
  inner.bind(0, data);
  outer.bind(0, data);
  local<<<1, 1>>>(data, inner.object());
  apply<<<1, 1>>>(data, [=] __device__(int i, cudaTextureObject_t outer) { return tex1Dfetch<float>(outer, i); }, outer.object());
}
