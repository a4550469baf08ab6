#include "tex2obj.h"
#include "scale.cuh"

static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__global__ void scale(float *out) { *out = tex1Dfetch<float>(table_object, 0); }

void warmUpScale(float *data) {
  table.bind(0, data);
  scale<<<1, 1>>>(data);
}
