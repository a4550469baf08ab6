#include <engine/sample.cuh>

__global__ void blur(float *out) { *out = sample(0); }

void run(float *data) {
  cudaBindTexture(0, image, data);
  blur<<<1, 1>>>(data);
}
