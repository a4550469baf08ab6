// Macros spell the parameters and the arguments, which another function shares.
// RUN: %check-migration | not grep warning:

texture<float> table;

#define PARAMETERS float *out, int count
#define ARGUMENTS out, count

__device__ void store(PARAMETERS) { out[count] = tex1Dfetch(table, 0); }
__device__ void clear(PARAMETERS) { out[count] = 0; }

__global__ void copy(PARAMETERS) {
  clear(ARGUMENTS);
  store(ARGUMENTS);
}

void run(PARAMETERS) {
  cudaBindTexture(0, table, out);
  copy<<<1, 1>>>(ARGUMENTS);
}
