texture<float> table;

__global__ void first(float *out) { *out = tex1Dfetch(table, 0); }

void runFirst(float *data) {
  cudaBindTexture(0, table, data);
  first<<<1, 1>>>(data);
}
