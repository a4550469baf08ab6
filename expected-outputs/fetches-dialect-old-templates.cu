// Old compilers let `typename`, `template` and `this->` go missing.
// RUN: %check-migration --no-compile-input --no-compile | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

template <class T> struct Base {
  typedef T Index;
  template <int N> __device__ float at(cudaTextureObject_t table) { return tex1Dfetch<float>(table, N); }
};

template <class T> __global__ void copy(float *out, cudaTextureObject_t table) {
  Base<T>::Index index = 0;
  Base<T> base;
  out[index] = base.at<1>(table);
}

void run(float *data) {
  table.bind(0, data);
  copy<int><<<1, 1>>>(data, table.object());
}
