// Branches behind __has_include and a function-like macro are migrated too.
// RUN: %check-migration | not grep warning:

#define AT_LEAST(version) (0 >= (version))

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
#if __has_include(<absent/allocator.h>)
  cudaBindTexture(0, table, data);
#endif
#if AT_LEAST(2)
  copy<<<1, 1>>>(data);
#endif
}
