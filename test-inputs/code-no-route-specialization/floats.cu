#include "cache.cuh"

const void *floats(float *data) {
  cudaBindTexture(0, Cache<float>::ref, data);
  return (const void *)copy<int>;
}
