// The device is chosen before any bind, a sampler is set long before its bind,
// and no use follows a reset.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>
#include <cstdlib>

texture<float, 1> curve;
surface<void, 1> canvas;

__global__ void draw() { surf1Dwrite(2.f + threadIdx.x, canvas, 4 * threadIdx.x); }
__global__ void sample(float *out) { *out = tex1D(curve, 1.f); }

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaDeviceReset();
    exit(EXIT_FAILURE);
  }
}

void configure() { curve.filterMode = cudaFilterModeLinear; }

void work() {
  cudaArray *array;
  float *out, value;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  check(cudaMallocArray(&array, &format, 8, 0, cudaArraySurfaceLoadStore));
  check(cudaMalloc(&out, sizeof value));
  check(cudaBindSurfaceToArray(canvas, array));
  draw<<<1, 8>>>();
  check(cudaBindTextureToArray(curve, array));
  sample<<<1, 1>>>(out);
  check(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
  printf("%g\n", value);
}

int main() {
  configure();
  check(cudaSetDevice(0));
  work();
  cudaDeviceReset();
}
