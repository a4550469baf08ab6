// Which specialization's texture the kernel reads depends on a flag.
// RUN: %check-migration --expect device-variable --also-flags -DWHOLE | FileCheck %s
// CHECK: note: 'ref' goes by a device-side variable: no one spelling names the specialization

#ifdef WHOLE
typedef int value;
#else
typedef float value;
#endif

template <class T> struct Cache {
  static texture<T> ref;
};
template <class T> texture<T> Cache<T>::ref;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(Cache<T>::ref, 0); }

void run(value *data) {
  cudaBindTexture(0, Cache<value>::ref, data);
  copy<<<1, 1>>>(data);
}
