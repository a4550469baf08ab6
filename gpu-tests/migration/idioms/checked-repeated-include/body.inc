// Included once for each ELEMENT, with NAME making the names distinct.
texture<ELEMENT, 1> NAME(table);

__device__ float NAME(at)(int i, int scale = 1) {
#if BIASED
  return scale * tex1Dfetch(NAME(table), i) + tex1Dfetch(bias, i);
#else
  return scale * tex1Dfetch(NAME(table), i);
#endif
}

__global__ void NAME(read)(float *out) {
  out[threadIdx.x] = NAME(at)(threadIdx.x) + NAME(at)(threadIdx.x, 2);
}

void NAME(run)(int first, float *out) {
  CHECK(cudaBindTexture(0, NAME(table), ramp<ELEMENT>(first)));
  NAME(read)<<<1, N>>>(out);
}

#undef ELEMENT
#undef NAME
#undef BIASED
