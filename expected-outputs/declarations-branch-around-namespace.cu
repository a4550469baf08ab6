// The unbound holder goes in the namespace that the #if opens. Inside `other`,
// `inner` is another namespace, so the launch there says `::inner`.
// RUN: %check-migration --also-flags -DNO_TABLE | not grep note:

#include "tex2obj.h"
#ifndef NO_TABLE
namespace inner {
static tex2obj::Texture<float> table;
}
#else
namespace inner { static tex2obj::Reference table; } // never bound
#endif

__global__ void copy(float *out, cudaTextureObject_t table) {
#ifndef NO_TABLE
  *out = tex1Dfetch<float>(table, 0);
#endif
}

namespace other {
namespace inner {}

void run(float *data) {
#ifndef NO_TABLE
  ::inner::table.bind(0, data, 4);
#endif
  copy<<<1, 1>>>(data, ::inner::table.object());
}
}
