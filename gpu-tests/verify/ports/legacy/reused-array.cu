// A freed array's handle is handed out again, for another array. Each bind must
// see the new one.
#include <cstdio>
#include <vector>

texture<float, 2> frame;

__global__ void lastPixel(float *out) { *out = tex2D(frame, 1000.f, 1000.f); }

static cudaArray_t ramp(int side) {
  std::vector<float> pixels(side * side);
  for (int i = 0; i < side * side; ++i)
    pixels[i] = i;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, side, side);
  cudaMemcpy2DToArray(array, 0, 0, pixels.data(), side * 4, side * 4, side,
                      cudaMemcpyHostToDevice);
  return array;
}

int main() {
  float *out;
  cudaMalloc(&out, sizeof(float));
  int wrong = 0;
  for (int i = 0; i < 20; ++i) {
    const int side = 32 + 8 * (i % 5);
    cudaArray_t current = ramp(side);
    if (cudaBindTextureToArray(frame, current) != cudaSuccess)
      return 1;
    lastPixel<<<1, 1>>>(out);
    float value = -2;
    if (cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost) !=
        cudaSuccess)
      return 1;
    wrong += value != side * side - 1;
    cudaFreeArray(current);
  }
  printf("frames=20 wrong=%d\n", wrong);
}
