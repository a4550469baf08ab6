#include "copy.cuh"

void first(float *data) {
  table.bind(0, data, 4);
  copy<<<1, 1>>>(data, table.object());
}
