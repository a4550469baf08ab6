#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { out[1] = tex1Dfetch<float>(table, 0); }

void attach(float *data) { table.bind(0, data, 8); }
void run(float *data) { copy<<<1, 1>>>(data, table.object()); }
