__device__ float FILTER(float x, cudaTextureObject_t signal) {
  return WEIGHT(x) * tex1D<float>(signal, x);
}
#undef FILTER
#undef WEIGHT
