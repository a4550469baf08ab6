// What nvcc accepts and plain Clang does not, around a texture's uses.
// RUN: %check-migration | not grep warning:

#define UNIT "px"

texture<float> table;

template <class T> struct Traits {
  typedef T Index;
  template <int N> static __device__ int scaled() { return N; }
};

__device__ float load(int i) { return tex1Dfetch(table, i); }

template <class T> __global__ void copy(float *out) {
  __device__ __shared__ float staged;
  staged = load(Traits<T>::template scaled<2>());
  *out = staged;
}

const char *run(float *data, int count) {
  cudaBindTexture(0, table, data, max(count, 1) * sizeof(float));
  copy<int> << <1, min(count, 32) >> > (data);
  return "1"UNIT;
}
