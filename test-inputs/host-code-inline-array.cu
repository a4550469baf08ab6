// An array is bound in a loop, with sampler fields set before each bind.
// RUN: %check-migration --style=inline | not grep note:

texture<float, 2> image;

__global__ void sample(float *out) { *out = tex2D(image, 0.5f, 0.5f); }

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  for (int size = 4; size < 64; size *= 2) {
    cudaArray *array;
    cudaMallocArray(&array, &format, size, size);
    image.normalized = true;
    image.addressMode[0] = cudaAddressModeWrap;
    cudaBindTextureToArray(image, array, format);
    sample<<<1, 1>>>(0);
    cudaFreeArray(array);
  }
}
