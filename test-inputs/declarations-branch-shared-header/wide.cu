#define WIDE
#include "load.cuh"

void wide(float *data) {
  BIND(data);
  copy<<<1, 1>>>(data);
}
