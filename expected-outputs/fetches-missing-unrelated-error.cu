// An error far from any texture does not stop the migration.
// RUN: %check-migration --no-compile-input --no-compile | not grep warning:

#include "tex2obj.h"
int broken() { return 1 + ; }

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
