// The macro that declares the reference is empty in one branch.
// RUN: %check-migration

#include "tex2obj.h"
#ifdef PLAIN_LOADS
#define DECLARE(name)
#define FETCH(name, data, i) data[i]
#define ATTACH(name, data)
#else
#define DECLARE(name) static tex2obj::Texture<float, 1> name;
#define FETCH(name, data, i) tex1Dfetch<float>(name, i)
#define ATTACH(name, data) name.bind(0, data, 16)
#endif
DECLARE(ramp)
#if defined PLAIN_LOADS
static tex2obj::Reference ramp; // never bound
#endif
__global__ void pick(const float* in, float* out, cudaTextureObject_t ramp) { *out = FETCH(ramp, in, 2); }
void run(float* values, float* in, float* out) {
  ATTACH(ramp, in);
  pick<<<1, 1>>>(in, out, ramp.object());
}
