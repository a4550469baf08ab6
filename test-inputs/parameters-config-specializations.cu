// The members of a template's specializations take the same handles.
// RUN: %check-migration --also-flags -DREAL=float --also-flags -DREAL=int | not grep -E 'warning:|note:'

#ifndef REAL
#define REAL double
#endif

texture<float> floats;
texture<int2> doubles;

template <class T> struct Cached {
  __device__ T operator()(int i) const { return i; }
};
template <> struct Cached<float> {
  __device__ float operator()(int i) const { return tex1Dfetch(floats, i); }
};
template <> struct Cached<double> {
  __device__ double operator()(int i) const { return tex1Dfetch(doubles, i).x; }
};

__global__ void copy(REAL *out) { *out = Cached<REAL>()(0); }

void run(REAL *data) {
  cudaBindTexture(0, floats, data);
  cudaBindTexture(0, doubles, data);
  copy<<<1, 1>>>(data);
}
