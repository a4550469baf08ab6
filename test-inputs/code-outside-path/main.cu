#include "vendor/table.cuh"

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

int main() {
  cudaBindTexture(0, table, (float *)0);
  copy<<<1, 1>>>(0);
}
