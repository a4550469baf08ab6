// With a plain object appended, the first overload would be the second.
// RUN: %check-migration | not grep warning:

texture<float> table;

__device__ float pick(int i) { return tex1Dfetch(table, i); }
__device__ float pick(int i, unsigned long long seed) { return i + seed; }

__global__ void sum(float *out) { *out = pick(0) + pick(0, 1); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  sum<<<1, 1>>>(data);
}
