// A functor is a template argument of a kernel that also takes other functors.
// RUN: %check-migration | not grep warning:

texture<float> table;

struct FromTexture {
  __device__ float operator()(int i) const { return tex1Dfetch(table, i); }
};

struct FromIndex {
  __device__ float operator()(int i) const { return i; }
};

template <class Source> __global__ void fill(float *out, Source source) {
  *out = source(0);
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  fill<<<1, 1>>>(data, FromTexture());
  fill<<<1, 1>>>(data, FromIndex());
}
