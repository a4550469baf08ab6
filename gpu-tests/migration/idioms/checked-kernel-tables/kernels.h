#pragma once

typedef void (*Kernel)(float *);

__global__ void plain(float *out);
__global__ void doubled(float *out);
__global__ void negated(float *out);
__global__ void constant(float *out);

void bindFirst(int first);
void bindSecond(int first);
const void *hiddenKernel(int first);
