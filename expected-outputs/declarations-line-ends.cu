// CRLF line ends and Latin-1 bytes are kept: café.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

__global__ void copy(float *out,
                     int index,
                     cudaTextureObject_t table) {
  *out = tex1Dfetch<float>(table, index); // ± 1
}

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, 0, table.object());
}
