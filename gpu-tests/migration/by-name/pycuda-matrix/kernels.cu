texture<float, 2, cudaReadModeElementType> image;

extern "C" __global__ void sweep(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(image, i * 0.75f - 1, 1.5f);
}
