texture<float, 1, cudaReadModeElementType> table;
texture<short2> pairs;
texture<int2> doubles;

extern "C" __global__ void readTable(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(table, i);
}

extern "C" __global__ void readPairs(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(pairs, i).y;
}

extern "C" __global__ void readDoubles(float *out) {
  const int i = threadIdx.x;
  out[i] = __hiloint2double(tex1Dfetch(doubles, i).y, tex1Dfetch(doubles, i).x);
}
