#include "images.cuh"

void run(cudaArray *small, cudaArray *large, float *out) {
  coarse::image.bind(small);
  fine::image_holder.bind(large);
  fine::blend<<<1, 1>>>(out, ::coarse::image.object());
}
