// Wrong: the axes that the original never sets stay zero, which means wrap.
#include "objects.h"

const int W = 4, H = 5, D = 6, STEPS = 13, COUNT = STEPS * STEPS * STEPS;

__global__ void sampleVolume(cudaTextureObject_t volume, float step,
                             float *result) {
  int x = threadIdx.x, y = threadIdx.y, z = blockIdx.x;
  result[(z * STEPS + y) * STEPS + x] =
      tex3D<float>(volume, (x - 2) * step, (y - 2) * step, (z - 2) * step);
}

static void report(const char *label, cudaArray_t array,
                   cudaTextureDesc sampler, float *result) {
  cudaTextureObject_t volume = overArray(array, sampler);
  sampleVolume<<<STEPS, dim3(STEPS, STEPS)>>>(volume, 0.125f, result);
  std::vector<float> r = download(result, COUNT);
  CHECK(cudaDestroyTextureObject(volume));
  int mid = COUNT / 2, edge = 6 * STEPS * STEPS;
  printf("%s hash=%016llx below=%.3f centre=%.3f above=%.3f corner=%.3f\n",
         label, hashOf(r), r[mid - edge], r[mid], r[mid + edge], r[0]);
}

int main() {
  float *result;
  CHECK(cudaMalloc(&result, COUNT * sizeof(float)));
  std::vector<float> host(W * H * D);
  for (int i = 0; i < W * H * D; ++i)
    host[i] = 1 + i % W + 10 * (i / W % H) + 100 * (i / (W * H));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(W, H, D);
  CHECK(cudaMalloc3DArray(&copy.dstArray, &format, copy.extent));
  copy.srcPtr = make_cudaPitchedPtr(host.data(), W * sizeof(float), W, H);
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy));

  cudaTextureDesc sampler = wrong ? cudaTextureDesc{} : clamping();
  sampler.normalizedCoords = 1;
  sampler.filterMode = cudaFilterModeLinear;
  report("none-set", copy.dstArray, sampler, result);
  sampler.addressMode[0] = cudaAddressModeWrap;
  sampler.addressMode[1] = cudaAddressModeBorder;
  report("xy-set", copy.dstArray, sampler, result);
}
