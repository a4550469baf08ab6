// A kernel that loses its type does not drag along others of that type.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> listed, hidden;
static __device__ cudaTextureObject_t hidden_object;
static const tex2obj::Publisher hidden_publisher(hidden, hidden_object);

__global__ void first(float *out, cudaTextureObject_t listed) { *out = tex1Dfetch<float>(listed, 0); }
__global__ void second(float *out) { *out = tex1Dfetch<float>(hidden_object, 0); }

const void *run(float *data) {
  void (*kernel)(float *, cudaTextureObject_t) = first;
  listed.bind(0, data);
  hidden.bind(0, data);
  kernel<<<1, 1>>>(data, listed.object());
  return (const void *)second;
}
