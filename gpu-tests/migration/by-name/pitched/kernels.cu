texture<float, 2, cudaReadModeElementType> image;

extern "C" __global__ void diagonal(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(image, i + 0.75f, i * 0.5f + 0.5f);
}
