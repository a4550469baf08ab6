// Built-in variables are declared again, for an editor's sake.
// RUN: %check-migration --no-compile | not grep warning:

extern const dim3 blockDim;
extern const uint3 threadIdx;

texture<float> table;

__global__ void copy(float *out) {
  out[threadIdx.x] = tex1Dfetch(table, threadIdx.x + blockDim.x);
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
