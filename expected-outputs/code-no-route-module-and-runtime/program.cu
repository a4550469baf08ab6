#include "kernels.cuh"

int main() {
  cudaBindTextureToArray(image, cudaArray_t());
  rotate<<<1, 1>>>(nullptr);
}
