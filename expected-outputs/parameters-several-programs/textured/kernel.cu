#include "tex2obj.h"
static tex2obj::Texture<float> table;
cudaTextureObject_t kernel_table() { return table.object(); }

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void load(float *data) { table.bind(0, data); }
