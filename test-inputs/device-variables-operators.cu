// operator[] can take no further parameter, so a device-side variable serves.
// RUN: %check-migration --expect device-variable | not grep warning:

texture<float> table;

struct Table {
  __device__ float operator[](int i) const { return tex1Dfetch(table, i); }
};

template <class Array> __global__ void copy(float *out, Array from) { *out = from[0]; }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data, Table());
}
