texture<float, 1, cudaReadModeElementType> table;

extern "C" __global__ void fetch(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(table, i);
}
