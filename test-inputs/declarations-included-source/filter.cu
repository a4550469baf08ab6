__device__ float FILTER(float x) {
  return WEIGHT(x) * tex1D(signal, x);
}
#undef FILTER
#undef WEIGHT
