#include "kernels.cuh"

void shift(float *data) {
#ifdef SHIFTED
  TYPED(shift)<<<1, 1>>>(data, 2, kernels_steps());
#endif
}
