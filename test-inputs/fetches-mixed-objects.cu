// Fetches from objects are left as they are.
// RUN: %check-migration | not grep warning:

texture<float, 2> image;

__global__ void edges(float *out, cudaTextureObject_t modern, bool useObject) {
  *out = useObject ? tex2D<float>(modern, 0, 0) : tex2D(image, 0, 0);
  tex2D(out + 1, modern, 1, 1);
}

void run(cudaArray *array, cudaTextureObject_t modern, float *out) {
  cudaBindTextureToArray(image, array);
  edges<<<1, 1>>>(out, modern, false);
  cudaDestroyTextureObject(modern);
}
