// operator[] can take no further parameter, so a device-side variable serves.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

struct Table {
  __device__ float operator[](int i) const { return tex1Dfetch<float>(table_object, i); }
};

template <class Array> __global__ void copy(float *out, Array from) { *out = from[0]; }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, Table());
}
