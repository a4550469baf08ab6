// Stubs for an editor are never compiled, and are left as they are.
// RUN: %check-migration | not grep -E 'warning:|note:'

#ifdef __INTELLISENSE__
#define tex1Dfetch(table, index) (index)
float tex2D(texture<float, 2> image, float x, float y);
#endif

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
}
