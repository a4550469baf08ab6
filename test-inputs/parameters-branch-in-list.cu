// An #if stands inside the parameters and the arguments.
// RUN: %check-migration --also-flags -DCOUNTED | not grep warning:

texture<float> table;

__global__ void copy(float *out
#ifdef COUNTED
                     , int *count
#endif
                     ) {
  *out = tex1Dfetch(table, 0);
}

void run(float *data, int *count) {
  cudaBindTexture(0, table, data);
#ifdef COUNTED
  copy<<<1, 1>>>(data, count);
#else
  copy<<<1, 1>>>(data);
#endif
}
