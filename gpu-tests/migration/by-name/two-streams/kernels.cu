texture<float, 1, cudaReadModeElementType> table;

extern "C" __global__ void slowFetch(float *out, long long cycles) {
  const long long begin = clock64();
  const int index = threadIdx.x;
  while (clock64() - begin < cycles)
    out[threadIdx.x] = tex1Dfetch(table, index);
  out[threadIdx.x] = tex1Dfetch(table, index);
}
