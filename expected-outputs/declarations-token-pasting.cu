// One macro declares, fetches, binds and launches a family.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#define IMPLEMENT(type)                                                       \
  static tex2obj::Texture<type, 1> tex_##type;                                \
  __global__ void copy_##type(type *out, decltype(::tex_##type)::Handle tex_##type) { \
    *out = tex1Dfetch(tex_##type, 0);                                         \
  }                                                                           \
  void run_##type(type *data) {                                               \
    tex_##type.bind(0, data);                                                 \
    copy_##type<<<1, 1>>>(data, tex_##type.handle());                         \
  }

IMPLEMENT(float)
IMPLEMENT(int2)
