// Each specialization of a class template has its own static texture.
// RUN: %check-migration | not grep warning:

template <class T> struct Column {
  static texture<T, 1> ref;
};
template <class T> texture<T, 1> Column<T>::ref;

template <class T> __global__ void expand(T *out) {
  *out = tex1Dfetch(Column<T>::ref, 0);
}

template <class T> void search(T *data) {
  cudaBindTexture(0, Column<T>::ref, data);
  expand<<<1, 1>>>(data);
}

template void search(int *);
template void search(float *);
