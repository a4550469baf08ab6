#include "cache.cuh"

const void *integers(int *data) {
  cudaBindTexture(0, Cache<int>::ref, data);
  return (const void *)copy<float>;
}
