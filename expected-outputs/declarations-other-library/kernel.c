#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

__global__ void first(float *out) { *out = tex1Dfetch<float>(table_object, 0); }
