// A kernel passes its own handle to the one that it launches.
// RUN: %check-migration -- -rdc=true | not grep warning:

texture<float> table;

__global__ void child(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void parent(float *out) { child<<<1, 1>>>(out); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  parent<<<1, 1>>>(data);
}
