#include "kernels.cuh"

int main() {
  float *data = 0;
  attach(data);
  TYPED(scale)<<<1, 1>>>(data, 5, kernels_factors());
}
