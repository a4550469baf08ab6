#include "pair.cuh"

void coulomb(float *data) { compute<1>(data); }
