// A call that was not migrated must not compile, although its last argument
// could land on the handle's parameter.
// RUN: %check-migration | not grep -E 'warning:|note:'
// RUN: cd %t.migration/in-place/project && cp parameters-unseen-calls.cu later.cu
// RUN: echo 'void later(float *p) { scale<<<1, 1>>>(p, 5); sum<<<1, 1>>>(p, 5); fill<<<1, 1>>>(p, 5); }' >> later.cu
// RUN: not %nvcc -c later.cu 2>&1 | grep '3 errors detected'

#include "tex2obj.h"
static tex2obj::Texture<float> factors;
static tex2obj::Texture<float> terms;
static tex2obj::Texture<float> fillers;

__global__ void scale(float *out, tex2obj::Handle<float> factors, int factor = 1) { *out = factor * tex1Dfetch(factors, 0); }

template <class... Terms> __global__ void sum(float *out, tex2obj::Handle<float> terms, Terms...) { *out = tex1Dfetch(terms, 0); }

__global__ void fill(float *out, tex2obj::Handle<float> fillers) { *out = tex1Dfetch(fillers, 0); }
__global__ void fill(float *out, int at, tex2obj::Handle<float> fillers) { *out = tex1Dfetch(fillers, at); }

void run(float *data) {
  factors.bind(0, data);
  terms.bind(0, data);
  fillers.bind(0, data);
  scale<<<1, 1>>>(data, factors.handle());
  sum<<<1, 1>>>(data, terms.handle(), 1, 2);
  fill<<<1, 1>>>(data, fillers.handle());
  fill<<<1, 1>>>(data, 1, fillers.handle());
}
