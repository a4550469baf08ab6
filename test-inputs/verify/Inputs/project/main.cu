#include <image.cuh>

int main() {
  float *out;
  cudaMalloc(&out, sizeof *out);
  cudaBindTexture(0, image, out, sizeof *out);
  resample<<<1, 1>>>(out);
}
