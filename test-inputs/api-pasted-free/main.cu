void release(cudaArray *pixels);

texture<float, 2> image;

__global__ void copy(float *out) { *out = tex2D(image, 0, 0); }

int main() {
  cudaArray *pixels;
  cudaMallocArray(&pixels, &image.channelDesc, 4, 4);
  cudaBindTextureToArray(image, pixels);
  copy<<<1, 1>>>(0);
  release(pixels);
}
