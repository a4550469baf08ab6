// With another parameter, the test for the member would fail and the fallback would compile.
// RUN: %check-migration --expect device-variable | FileCheck %s
// CHECK: note: 'table' goes by a device-side variable: its address is taken here

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

struct Cached {
  __device__ float sample(int i) const { return tex1Dfetch<float>(table_object, i); }
};

template <class T> struct HasSample {
  template <class U, float (U::*)(int) const> struct Check;
  template <class U> static char test(Check<U, &U::sample> *);
  template <class U> static long test(...);
  static const bool value = sizeof(test<T>(0)) == 1;
};
static_assert(HasSample<Cached>::value, "the member is still found");

__global__ void read(float *out) { *out = HasSample<Cached>::value ? Cached().sample(0) : 0; }

void run(float *data) {
  table.bind(0, data);
  read<<<1, 1>>>(data);
}
