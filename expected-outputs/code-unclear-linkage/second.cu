extern texture<float> table;

__global__ void second(float *out) { *out = tex1Dfetch(table, 0); }

void runSecond(float *data) {
  cudaBindTexture(0, table, data);
  second<<<1, 1>>>(data);
}
