// Each thread binds the one texture on its own GPU.
// RUN: %check-migration | not grep warning:

#include <thread>

texture<float> depths;

__global__ void match(float *out) { *out = tex1Dfetch(depths, 0); }

void run(float **data) {
  auto work = [=](int device) {
    cudaSetDevice(device);
    cudaBindTexture(0, depths, data[device]);
    match<<<1, 1>>>(data[device]);
  };
  std::thread other(work, 1);
  work(0);
  other.join();
}
