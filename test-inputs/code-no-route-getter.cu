// The getter would return a handle, which the host cannot bind. A missing header
// hides the instantiation that would show this.
// RUN: %check-migration --exit 1 --expect missing-header,no-route --no-compile-input --no-compile | FileCheck %s

#include "absent.h"

texture<float, 2> floats;

template <class T> struct Image;
template <> struct Image<float> {
  typedef texture<float, 2> Type;
  static __host__ __device__ Type get() { return floats; }
};

template <class T> void load(T *, cudaArray *pixels) {
  // CHECK: :[[@LINE+1]]:45: error: 'get' handles a reference on the device, and is called on the host here [no-route]
  typename Image<T>::Type image = Image<T>::get();
  cudaBindTextureToArray(image, pixels);
}

void run(cudaArray *pixels) { load(absent::example(), pixels); }
