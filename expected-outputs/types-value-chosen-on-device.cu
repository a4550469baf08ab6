// Device code picks a texture by a template argument, and returns it.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> front, back;

template <bool Front> __device__ tex2obj::Handle<float> pick(tex2obj::Handle<float> front,
                                                     tex2obj::Handle<float> back) { return Front ? front : back; }

template <bool Front> __global__ void copy(float *out, tex2obj::Handle<float> front, tex2obj::Handle<float> back) {
  *out = tex1Dfetch(pick<Front>(front, back), 0);
}

void run(float *data) {
  front.bind(0, data);
  back.bind(0, data);
  copy<true><<<1, 1>>>(data, front.handle(), back.handle());
}
