// Frees of arrays stay as they are, also where their address is taken.
// RUN: %check-migration | not grep warning:

#include <memory>

texture<float, 2> image;

__global__ void copy(float *out) { *out = tex2D(image, 0, 0); }

void run(float *out) {
  cudaArray *first, *second;
  cudaMallocArray(&first, &image.channelDesc, 4, 4);
  cudaMallocArray(&second, &image.channelDesc, 4, 4);
  std::shared_ptr<cudaArray> owner(second, &cudaFreeArray);
  cudaBindTextureToArray(image, first);
  copy<<<1, 1>>>(out);
  cudaFreeArray(first);
}
