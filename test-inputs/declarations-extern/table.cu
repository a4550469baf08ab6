#include "table.cuh"

texture<float> table;

__device__ float lookUp(int i) { return tex1Dfetch(table, i); }
