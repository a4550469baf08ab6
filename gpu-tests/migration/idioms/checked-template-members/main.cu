// A static member of a class template, in three specializations that are bound
// at the same time, read by recursion and by explicitly instantiated kernels.
#include "expect.h"

namespace graph {

template <class T> struct Edges {
  typedef texture<T, cudaTextureType1D, cudaReadModeElementType> Reference;
  static Reference ref;

  static void bind(int first) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    CHECK(cudaBindTexture(0, ref, ramp<T>(first), format, N * sizeof(T)));
  }
};
template <class T> typename Edges<T>::Reference Edges<T>::ref;

template <class T, int Depth> struct Walk {
  static __device__ float from(int i) {
    return tex1Dfetch(Edges<T>::ref, i) + Walk<T, Depth - 1>::from(i);
  }
};
template <class T> struct Walk<T, 0> {
  static __device__ float from(int) { return 0; }
};

template <class T, int Depth> __global__ void walk(float *out) {
  out[threadIdx.x] = Walk<T, Depth>::from(threadIdx.x);
}
template __global__ void walk<int, 2>(float *);
template __global__ void walk<float, 3>(float *);

template <class T> void walkOnce(float *out) { walk<T, 1><<<1, N>>>(out); }

} // namespace graph

int main() {
  float *out = ramp(0);
  graph::Edges<int>::bind(10);
  graph::Edges<float>::bind(100);
  graph::Edges<short>::bind(1000);
  graph::walk<int, 2><<<1, N>>>(out);
  expect("int", out, 20, 2);
  graph::walk<float, 3><<<1, N>>>(out);
  expect("float", out, 300, 3);
  graph::walkOnce<short>(out);
  expect("short", out, 1000, 1);
  graph::Edges<int>::bind(50);
  graph::walkOnce<int>(out);
  expect("rebound", out, 50, 1);
}
