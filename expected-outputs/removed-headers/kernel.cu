#include "tex2obj.h"
#include <stdio.h>

static tex2obj::Texture<float> table;

__global__ void print(cudaTextureObject_t table) { printf("%f\n", tex1Dfetch<float>(table, 0)); }

void run(float *data) {
  table.bind(0, data, 4);
  print<<<1, 1>>>(table.object());
}
