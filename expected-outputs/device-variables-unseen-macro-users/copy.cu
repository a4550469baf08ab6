#include "tex2obj.h"
#include "copy.cuh"

static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__global__ void copy(float *out) { *out = tex1Dfetch<float>(table_object, 0); }

void warmUp(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data);
}
