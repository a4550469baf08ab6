// A table of device functions is called through a pointer.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

typedef float (*Filter)(int, cudaTextureObject_t);

__device__ float sharp(int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }
__device__ float flat(int, cudaTextureObject_t) { return 0; }
__device__ Filter filters[] = {sharp, flat};

__global__ void filter(float *out, int which, cudaTextureObject_t table) { *out = filters[which](0, table); }

void run(float *data) {
  table.bind(0, data);
  filter<<<1, 1>>>(data, 0, table.object());
}
