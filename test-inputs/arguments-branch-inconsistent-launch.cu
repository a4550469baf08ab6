// With PLAIN the launch never compiled. That its error moves is no fault of ours.
// RUN: %check-migration | not grep note:

texture<float> table;

__global__ void copy(float *out) {
#ifdef PLAIN
  *out = tex1Dfetch(table, 0);
#else
  *out = tex1Dfetch(table, 1);
#endif
}

void run(float *data) {
  cudaBindTexture(0, table, data, 8);
  copy<<<1, 1>>>(data
#ifdef PLAIN
                 , 1,
                 2
#endif
  );
}
