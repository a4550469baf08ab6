// The unbound holder goes in the namespace that the #if opens. Inside `other`,
// `inner` is another namespace, so the launch there says `::inner`.
// RUN: %check-migration --also-flags -DNO_TABLE | not grep note:

#ifndef NO_TABLE
namespace inner {
texture<float> table;
}
#endif

__global__ void copy(float *out) {
#ifndef NO_TABLE
  *out = tex1Dfetch(inner::table, 0);
#endif
}

namespace other {
namespace inner {}

void run(float *data) {
#ifndef NO_TABLE
  cudaBindTexture(0, ::inner::table, data, 4);
#endif
  copy<<<1, 1>>>(data);
}
}
