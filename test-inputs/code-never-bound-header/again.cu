#include "copy.cuh"

void again(float *data) { copy<<<1, 1>>>(data); }
