// Parameters and locals already have the texture's name.
// RUN: %check-migration | not grep warning:

texture<float> image;

__device__ float pixel(int i) { return tex1Dfetch(image, i); }

__global__ void copy(float *image) { *image = pixel(0); }

__global__ void scale(float *out) {
  const float image = 2, imageTex = 3;
  *out = image * imageTex * tex1Dfetch(::image, 0);
}

void run(float *image) {
  cudaBindTexture(0, ::image, image);
  copy<<<1, 1>>>(image);
  scale<<<1, 1>>>(image);
}
