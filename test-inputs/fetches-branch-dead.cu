// Dead text, comments and strings stay as they are.
// RUN: %check-migration | not grep warning:

texture<float> table; // once texture<double>

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

const char *run(float *data) {
#if 0
  cudaBindTexture(0, table, data, 0);
  copy<<<1, 1>>>(data);
#else
  cudaBindTexture(0, /* the input */ table, data);
#endif
  /* copy<<<2, 2>>>(data); */
  copy<<<1, 1>>>(data /* in place */);
  return "cudaBindTexture(0, table, data) failed";
}
