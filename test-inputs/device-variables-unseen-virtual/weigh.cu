#include "shape.cuh"

void run(float *data, const Shape *shape) {
  cudaBindTexture(0, table, data);
  cudaBindTexture(0, grain, data);
  weigh<<<1, 1>>>(data, shape);
}
