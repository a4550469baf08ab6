// The device is chosen before any bind, a sampler is set long before its bind,
// and no use follows a reset.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>
#include <cstdlib>

static cudaTextureObject_t curve;
static cudaTextureDesc curveSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static cudaSurfaceObject_t canvas;

__global__ void draw(cudaSurfaceObject_t canvas) { surf1Dwrite(2.f + threadIdx.x, canvas, 4 * threadIdx.x); }
__global__ void sample(float *out, cudaTextureObject_t curve) { *out = tex1D<float>(curve, 1.f); }

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaDeviceReset();
    exit(EXIT_FAILURE);
  }
}

void configure() { curveSampler.filterMode = cudaFilterModeLinear; }

void work() {
  cudaArray *array;
  float *out, value;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  check(cudaMallocArray(&array, &format, 8, 0, cudaArraySurfaceLoadStore));
  check(cudaMalloc(&out, sizeof value));
  cudaResourceDesc canvasResource = {};
  canvasResource.resType = cudaResourceTypeArray;
  canvasResource.res.array.array = (cudaArray_t)array;
  if (canvas) {
    cudaDeviceSynchronize();
    cudaDestroySurfaceObject(canvas);
    canvas = 0;
  }
  check(cudaCreateSurfaceObject(&canvas, &canvasResource));
  draw<<<1, 8>>>(canvas);
  cudaResourceDesc curveResource = {};
  curveResource.resType = cudaResourceTypeArray;
  curveResource.res.array.array = (cudaArray_t)array;
  if (curve) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(curve);
    curve = 0;
  }
  check(cudaCreateTextureObject(&curve, &curveResource, &curveSampler, NULL));
  sample<<<1, 1>>>(out, curve);
  check(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
  printf("%g\n", value);
}

int main() {
  configure();
  check(cudaSetDevice(0));
  work();
  cudaDeviceReset();
}
