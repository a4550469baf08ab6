// CRLF line ends and Latin-1 bytes are kept: café.
// RUN: %check-migration | not grep warning:

texture<float> table;

__global__ void copy(float *out,
                     int index) {
  *out = tex1Dfetch(table, index); // ± 1
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data, 0);
}
