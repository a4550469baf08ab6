// A template's static texture gets a device-side variable for each specialization.
// RUN: %check-migration --expect device-variable | not grep warning:

template <class T> struct Column {
  static texture<T> ref;
};
template <class T> texture<T> Column<T>::ref;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(Column<T>::ref, 0); }

template <class T> const void *prepare(T *data) {
  cudaBindTexture(0, Column<T>::ref, data);
  return (const void *)copy<T>;
}

template const void *prepare(int *);
template const void *prepare(float *);
