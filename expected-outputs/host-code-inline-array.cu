// An array is bound in a loop, with sampler fields set before each bind.
// RUN: %check-migration --style=inline | not grep note:

static cudaTextureObject_t image;
static cudaTextureDesc imageSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};

__global__ void sample(float *out, cudaTextureObject_t image) { *out = tex2D<float>(image, 0.5f, 0.5f); }

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  for (int size = 4; size < 64; size *= 2) {
    cudaArray *array;
    cudaMallocArray(&array, &format, size, size);
    imageSampler.normalizedCoords = true;
    imageSampler.addressMode[0] = cudaAddressModeWrap;
    cudaResourceDesc imageResource = {};
    imageResource.resType = cudaResourceTypeArray;
    imageResource.res.array.array = (cudaArray_t)array;
    if (image) {
      cudaDeviceSynchronize();
      cudaDestroyTextureObject(image);
      image = 0;
    }
    cudaCreateTextureObject(&image, &imageResource, &imageSampler, NULL);
    sample<<<1, 1>>>(0, image);
    cudaFreeArray(array);
  }
}
