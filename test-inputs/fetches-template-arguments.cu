// The removed functions were templates, and some programs spell the arguments.
// RUN: %check-migration

texture<float> table;

#define BIND(...) cudaBindTexture<float, 1, cudaReadModeElementType>(__VA_ARGS__)

void load(float *data) {
  cudaBindTexture<float, 1, cudaReadModeElementType>(0, table, data, 8);
  BIND(0, table, data, 8);
}
