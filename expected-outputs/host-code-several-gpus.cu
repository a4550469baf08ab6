// Each thread binds the one texture on its own GPU.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#include <thread>

static tex2obj::Texture<float> depths;

__global__ void match(float *out, cudaTextureObject_t depths) { *out = tex1Dfetch<float>(depths, 0); }

void run(float **data) {
  auto work = [=](int device) {
    cudaSetDevice(device);
    depths.bind(0, data[device]);
    match<<<1, 1>>>(data[device], depths.object());
  };
  std::thread other(work, 1);
  work(0);
  other.join();
}
