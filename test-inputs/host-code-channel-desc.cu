// channelDesc is read, written and passed on.
// RUN: %check-migration | not grep warning:

texture<float4, 2> image;

__global__ void copy(float4 *out) { *out = tex2D(image, 0, 0); }

int run(float4 *data, size_t pitch) {
  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 16, 16);
  image.channelDesc = cudaCreateChannelDesc<float4>();
  image.channelDesc.f = cudaChannelFormatKindFloat;
  cudaBindTexture2D(0, &image, data, &image.channelDesc, 16, 16, pitch);
  copy<<<1, 1>>>(data);
  return image.channelDesc.x;
}
