#include "table.cuh"

__global__ void sum(float *out) { *out = lookUp(0) + tex1Dfetch(table, 1); }

int main() {
  cudaBindTexture(0, table, (float *)0);
  sum<<<1, 1>>>(0);
}
