#include "tex2obj.h"
static tex2obj::Texture<float> table;

static __global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
