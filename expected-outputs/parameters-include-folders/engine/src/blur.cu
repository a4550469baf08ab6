#include <engine/sample.cuh>

__global__ void blur(float *out, cudaTextureObject_t image) { *out = sample(0, image); }

void run(float *data) {
  image.bind(0, data);
  blur<<<1, 1>>>(data, image.object());
}
