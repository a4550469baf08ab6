// A template's static texture gets a device-side variable for each specialization.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
template <class T> struct Column {
  static tex2obj::Texture<T> ref;
  struct ref_key;
};
template <class T> tex2obj::Texture<T> Column<T>::ref;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(TEX2OBJ_ON_DEVICE(Column<T>::ref), 0); }

template <class T> const void *prepare(T *data) {
  tex2obj::call::bindTexture(0, TEX2OBJ_ON_HOST(Column<T>::ref), data);
  return (const void *)copy<T>;
}

template const void *prepare(int *);
template const void *prepare(float *);
