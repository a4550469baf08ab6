#include "images.cuh"

void run(cudaArray *small, cudaArray *large, float *out) {
  cudaBindTextureToArray(coarse::image, small);
  cudaBindTextureToArray(fine::image, large);
  fine::blend<<<1, 1>>>(out);
}
