// An axis whose address mode is never assigned clamps. A zero-filled descriptor
// would wrap instead, which shows with normalized coordinates at and past the
// edges.
#include "helpers.h"

texture<float, 3> volume;

const int W = 4, H = 5, D = 6, STEPS = 13, COUNT = STEPS * STEPS * STEPS;

// Every coordinate runs from -0.25 to 1.25.
__global__ void sweep(float *out) {
  int x = threadIdx.x, y = threadIdx.y, z = blockIdx.x;
  out[(z * STEPS + y) * STEPS + x] =
      tex3D(volume, (x - 2) * 0.125f, (y - 2) * 0.125f, (z - 2) * 0.125f);
}

static void report(const char *label, float *out) {
  sweep<<<STEPS, dim3(STEPS, STEPS)>>>(out);
  CHECK(cudaGetLastError());
  std::vector<float> r = download(out, COUNT);
  int mid = COUNT / 2, edge = 6 * STEPS * STEPS;
  printf("%s hash=%016llx below=%.3f centre=%.3f above=%.3f corner=%.3f\n",
         label, hashOf(r), r[mid - edge], r[mid], r[mid + edge], r[0]);
}

int main() {
  std::vector<float> host(W * H * D);
  for (int i = 0; i < W * H * D; ++i)
    host[i] = 1 + i % W + 10 * (i / W % H) + 100 * (i / (W * H));

  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(W, H, D)));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host.data(), W * sizeof(float), W, H);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(W, H, D);
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy));
  float *out;
  CHECK(cudaMalloc(&out, COUNT * sizeof(float)));

  volume.normalized = 1;
  volume.filterMode = cudaFilterModeLinear;
  CHECK(cudaBindTextureToArray(volume, array, format));
  report("none-set", out);

  volume.addressMode[0] = cudaAddressModeWrap;
  volume.addressMode[1] = cudaAddressModeBorder;
  CHECK(cudaBindTextureToArray(volume, array, format));
  report("xy-set", out);

  CHECK(cudaUnbindTexture(volume));
  CHECK(cudaFreeArray(array));
  CHECK(cudaFree(out));
  return 0;
}
