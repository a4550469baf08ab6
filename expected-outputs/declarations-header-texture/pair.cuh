#ifndef PAIR_CUH
#define PAIR_CUH
#include "tex2obj.h"

static tex2obj::Texture<float> charges;

template <int Power> __global__ void pair(float *out, cudaTextureObject_t charges) {
  *out = Power * tex1Dfetch<float>(charges, 0);
}

template <int Power> void compute(float *data) {
  charges.bind(0, data);
  pair<Power><<<1, 1>>>(data, charges.object());
}

#endif
