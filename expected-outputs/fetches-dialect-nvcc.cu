// What nvcc accepts and plain Clang does not, around a texture's uses.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#define UNIT "px"

static tex2obj::Texture<float> table;

template <class T> struct Traits {
  typedef T Index;
  template <int N> static __device__ int scaled() { return N; }
};

__device__ float load(int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }

template <class T> __global__ void copy(float *out, cudaTextureObject_t table) {
  __device__ __shared__ float staged;
  staged = load(Traits<T>::template scaled<2>(), table);
  *out = staged;
}

const char *run(float *data, int count) {
  table.bind(0, data, max(count, 1) * sizeof(float));
  copy<int> << <1, min(count, 32) >> > (data, table.object());
  return "1"UNIT;
}
