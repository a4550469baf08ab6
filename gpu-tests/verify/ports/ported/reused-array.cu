// Wrong: the object is kept for as long as the array's handle is the same,
// although a new array can get a freed one's handle.
#include "objects.h"

__global__ void corner(cudaTextureObject_t frame, float *out) {
  *out = tex2D<float>(frame, 1000.f, 1000.f);
}

int main() {
  float *out;
  CHECK(cudaMalloc(&out, sizeof(float)));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t known = nullptr;
  cudaTextureObject_t frame = 0;
  int mismatches = 0;
  for (int i = 0; i < 20; ++i) {
    const int side = 32 + 8 * (i % 5);
    std::vector<float> pixels(side * side);
    for (int at = 0; at < side * side; ++at)
      pixels[at] = at;
    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &format, side, side));
    CHECK(cudaMemcpy2DToArray(array, 0, 0, pixels.data(), side * 4, side * 4,
                              side, cudaMemcpyHostToDevice));
    if (!wrong || array != known) {
      cudaDestroyTextureObject(frame);
      frame = overArray(known = array, clamping());
    }
    corner<<<1, 1>>>(frame, out);
    mismatches += download(out, 1)[0] != side * side - 1;
    CHECK(cudaFreeArray(array));
  }
  printf("frames=20 wrong=%d\n", mismatches);
}
