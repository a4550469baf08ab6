#include "table.cuh"

__global__ void sum(float *out, cudaTextureObject_t table) { *out = lookUp(0, table) + tex1Dfetch<float>(table, 1); }

int main() {
  table.bind(0, (float *)0);
  sum<<<1, 1>>>(0, table.object());
}
