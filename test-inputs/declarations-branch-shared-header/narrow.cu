#define NARROW
#include "load.cuh"

void narrow(float *data) {
  BIND(data);
  copy<<<1, 1>>>(data);
}
