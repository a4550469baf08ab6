// GNU's `arguments...` is __VA_ARGS__ by another name.
// RUN: %check-migration | not grep note:

#define LAUNCH(kernel, arguments...) kernel<<<1, 1>>>(arguments)

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void clear(float *out) { *out = 0; }

void run(float *data) {
  cudaBindTexture(0, table, data, 4);
  LAUNCH(clear, data);
  LAUNCH(copy, data);
}
