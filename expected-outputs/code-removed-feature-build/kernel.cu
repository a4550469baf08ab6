#include "tex2obj.h"
static tex2obj::Texture<float> table;
cudaTextureObject_t kernel_table() { return table.object(); }

template <class T> __global__ void copy(T *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
template __global__ void copy(float *, cudaTextureObject_t);

void load(float *data) { table.bind(0, data); }
