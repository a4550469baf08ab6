#pragma once

extern texture<float, 1> table;

__device__ float lookUp(int i);
__global__ void child(float *out, int depth);
void load(int first);
