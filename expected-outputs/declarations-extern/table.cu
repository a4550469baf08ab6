#include "tex2obj.h"
#include "table.cuh"

tex2obj::Texture<float> table;

__device__ float lookUp(int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }
