// Host helpers take references by pointer, by reference and as a template type.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> even, odd;

template <class T, int Dim, cudaTextureReadMode Mode>
void attach(tex2obj::Texture<T, Dim, Mode> &reference, const T *data) {
  reference.normalized = false;
  reference.bind(0, data);
}

template <class Any> void detach(Any &reference) { reference.unbind(); }

void release(const tex2obj::Reference *reference) { tex2obj::call::unbindTexture(reference); }

__global__ void sum(float *out, cudaTextureObject_t even, cudaTextureObject_t odd) { *out = tex1Dfetch<float>(even, 0) + tex1Dfetch<float>(odd, 0); }

void run(float *data, bool flip) {
  tex2obj::Reference *both[] = {&even, &odd};
  attach(even, data);
  (flip ? even : odd).bind(0, data);
  sum<<<1, 1>>>(data, even.object(), odd.object());
  detach(even);
  release(both[1]);
  tex2obj::call::unbindTexture(*both);
}
