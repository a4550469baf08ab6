// A bind's status is checked, returned, stored or ignored.
// RUN: %check-migration | not grep warning:

#define CHECK(call) if ((call) != cudaSuccess) return false

texture<float> table;

__global__ void copy(float *out) { out[0] = tex1Dfetch(table, 0); }

cudaError_t returned(float *data) { return cudaBindTexture(0, table, data, 64); }

bool run(float *data) {
  CHECK(cudaBindTexture(NULL, table, data, 64));
  cudaError_t status = cudaBindTexture(0, table, data);
  (void)cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
  return status == cudaSuccess && !cudaUnbindTexture(table);
}
