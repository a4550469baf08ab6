template <class T> struct Cache {
  static texture<T> ref;
};
template <class T> texture<T> Cache<T>::ref;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(Cache<T>::ref, 0); }
