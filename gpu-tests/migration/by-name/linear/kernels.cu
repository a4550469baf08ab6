texture<float, 1, cudaReadModeElementType> table;
static texture<float4> quads;
texture<unsigned char, 1, cudaReadModeElementType> bytes;
texture<unsigned char, 1, cudaReadModeNormalizedFloat> shades;

extern "C" __global__ void readTable(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(table, i);
}

extern "C" __global__ void readQuads(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(quads, i).y;
}

extern "C" __global__ void readBytes(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(bytes, i);
}

extern "C" __global__ void readShades(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(shades, i);
}
