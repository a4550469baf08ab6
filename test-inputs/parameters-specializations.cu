// A template, its specializations and its instantiations share one list.
// RUN: %check-migration | not grep warning:

texture<float> table;

template <class T> __device__ T load(int i) { return T(i); }
template <> __device__ float load<float>(int i) { return tex1Dfetch(table, i); }

template <class T> __global__ void copy(T *out) { *out = load<T>(0); }
template <> __global__ void copy<char>(char *out) { *out = 0; }
template __global__ void copy<int>(int *);
extern template __global__ void copy(short *out);

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
  copy<<<1, 1>>>((char *)data);
}
