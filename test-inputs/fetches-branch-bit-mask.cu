// A branch that only a value with two bits set turns on is live.
// RUN: %check-migration --also-flags -DMODE=6 | not grep -e warning: -e note:

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
#if (MODE & 2) && (MODE & 4) && !(MODE & 1)
  void *arguments[] = {&data};
  cudaLaunchKernel((const void *)copy, 1, 1, arguments, 0, 0);
#else
  copy<<<1, 1>>>(data);
#endif
}
