// The old functions gave a bare list its type; the new ones take a pointer too.
// RUN: %check-migration

texture<float> table;
texture<float, 2> image;

void load(float *data, cudaArray *pixels) {
  cudaBindTexture(0, table, data, {32, 0, 0, 0, cudaChannelFormatKindFloat}, 4);
  cudaBindTextureToArray(image, pixels, {32, 0, 0, 0, cudaChannelFormatKindFloat});
}
