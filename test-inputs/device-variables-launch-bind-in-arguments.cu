// Arguments are evaluated in any order, so a handle beside a bind could be stale.
// RUN: %check-migration --expect device-variable | not grep warning:

texture<float> table;

__global__ void copy(float *out, int skip) { *out = tex1Dfetch(table, skip); }

int bindAndAlign(float *data) {
  size_t offset;
  cudaBindTexture(&offset, table, data);
  return offset / sizeof(float);
}

void run(float *data) { copy<<<1, 1>>>(data, bindAndAlign(data)); }
