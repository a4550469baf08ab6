// The bind's offset is used, and no size is given.
// RUN: %check-migration | not grep warning:

texture<float> matrix;

__global__ void copy(float *out, int skip) { *out = tex1Dfetch(matrix, skip); }

void run(float *data) {
  size_t offset = 0;
  cudaBindTexture(&offset, matrix, data + 3);
  copy<<<1, 1>>>(data, offset / sizeof(float));
  cudaGetTextureAlignmentOffset(&offset, &matrix);
}
