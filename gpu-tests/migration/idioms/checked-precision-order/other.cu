#include "expect.h"
#include "scalar.cuh"

void bindOther(int first) {
  CHECK(cudaBindTexture(0, masses, ramp<Scalar>(first), N * sizeof(Scalar)));
}
void readOther(float *out) { readMasses<<<1, N>>>(out); }
