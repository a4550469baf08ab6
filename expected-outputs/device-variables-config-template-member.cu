// Which specialization's texture the kernel reads depends on a flag.
// RUN: %check-migration --expect device-variable --also-flags -DWHOLE | FileCheck %s
// CHECK: note: 'ref' goes by a device-side variable: no one spelling names the specialization

#include "tex2obj.h"
#ifdef WHOLE
typedef int value;
#else
typedef float value;
#endif

template <class T> struct Cache {
  static tex2obj::Texture<T> ref;
  struct ref_key;
};
template <class T> tex2obj::Texture<T> Cache<T>::ref;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(TEX2OBJ_ON_DEVICE(Cache<T>::ref), 0); }

void run(value *data) {
  tex2obj::call::bindTexture(0, TEX2OBJ_ON_HOST(Cache<value>::ref), data);
  copy<<<1, 1>>>(data);
}
