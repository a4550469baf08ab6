// Handles go before defaulted parameters, and take the place of `void`.
// RUN: %check-migration | not grep warning:

texture<float> table;

__device__ float first(void) { return tex1Dfetch(table, 0); }
__device__ float at(int i = 0) { return tex1Dfetch(table, i); }

__global__ void scale(float *out, int factor = 2);
__global__ void scale(float *out, int factor) {
  *out = factor * (first() + at() + at(1));
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  scale<<<1, 1>>>(data);
  scale<<<1, 1>>>(data, 3);
}
