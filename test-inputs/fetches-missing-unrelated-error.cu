// An error far from any texture does not stop the migration.
// RUN: %check-migration --no-compile-input --no-compile | not grep warning:

int broken() { return 1 + ; }

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
