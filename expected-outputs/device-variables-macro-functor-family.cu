// A macro defines a texture and its reader for each type, for one generic kernel.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
template <class Reader> __global__ void copy(float *out, Reader reader) {
  *out = reader(0);
}

#define IMPLEMENT(type)                                                        \
  static tex2obj::Texture<type> tex_##type;                                    \
  static __device__ decltype(tex_##type)::Handle tex_##type##_object;          \
  static const tex2obj::Publisher tex_##type##_publisher(tex_##type, tex_##type##_object); \
  struct type##_reader {                                                       \
    __device__ type operator()(int i) { return tex1Dfetch(tex_##type##_object, i); } \
  };                                                                           \
  void run(type *data, float *out) {                                           \
    tex_##type.bind(0, data);                                                  \
    copy<<<1, 1>>>(out, type##_reader());                                      \
  }

IMPLEMENT(float)
IMPLEMENT(int)
