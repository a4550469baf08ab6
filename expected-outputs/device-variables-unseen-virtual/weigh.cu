#include "shape.cuh"

void run(float *data, const Shape *shape) {
  table.bind(0, data);
  grain.bind(0, data);
  weigh<<<1, 1>>>(data, shape, grain.object());
}
