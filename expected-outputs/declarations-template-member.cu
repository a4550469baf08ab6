// Each specialization of a class template has its own static texture.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
template <class T> struct Column {
  static tex2obj::Texture<T, 1> ref;
};
template <class T> tex2obj::Texture<T, 1> Column<T>::ref;

template <class T> __global__ void expand(T *out, cudaTextureObject_t ref_Column) {
  *out = tex1Dfetch(typename decltype(Column<T>::ref)::Handle{ref_Column}, 0);
}

template <class T> void search(T *data) {
  Column<T>::ref.bind(0, data);
  expand<<<1, 1>>>(data, ::Column<T>::ref.object());
}

template void search(int *);
template void search(float *);
