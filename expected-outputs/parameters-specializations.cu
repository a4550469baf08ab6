// A template, its specializations and its instantiations share one list.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

template <class T> __device__ T load(int i, cudaTextureObject_t table) { return T(i); }
template <> __device__ float load<float>(int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }

template <class T> __global__ void copy(T *out, cudaTextureObject_t table) { *out = load<T>(0, table); }
template <> __global__ void copy<char>(char *out, cudaTextureObject_t) { *out = 0; }
template __global__ void copy<int>(int *, cudaTextureObject_t);
extern template __global__ void copy(short *out, cudaTextureObject_t table);

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
  copy<<<1, 1>>>((char *)data, table.object());
}
