// Namesakes in two namespaces meet in one kernel; a third is in an unnamed one.
// RUN: %check-migration | not grep warning:

namespace left {
texture<float> image;
__device__ float read() { return tex1Dfetch(image, 0); }
} // namespace left

namespace right {
texture<float> image;
}

namespace {
texture<int> hidden;
}

__global__ void compare(float *out) {
  *out = left::read() - tex1Dfetch(right::image, 0) + tex1Dfetch(::hidden, 0);
}

void run(float *data) {
  cudaBindTexture(0, left::image, data);
  cudaBindTexture(0, right::image, data);
  cudaBindTexture(0, hidden, data);
  compare<<<1, 1>>>(data);
}
