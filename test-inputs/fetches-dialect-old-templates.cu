// Old compilers let `typename`, `template` and `this->` go missing.
// RUN: %check-migration --no-compile-input --no-compile | not grep warning:

texture<float> table;

template <class T> struct Base {
  typedef T Index;
  template <int N> __device__ float at() { return tex1Dfetch(table, N); }
};

template <class T> __global__ void copy(float *out) {
  Base<T>::Index index = 0;
  Base<T> base;
  out[index] = base.at<1>();
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<int><<<1, 1>>>(data);
}
