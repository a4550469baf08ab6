// The include goes outside `extern "C"`, and ahead of the user's macros.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#include <stdio.h>
#define min(a, b) ((a) < (b) ? (a) : (b))

extern "C" {
static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = min(tex1Dfetch<float>(table, 0), 1); }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
}

int main() { run(0); }
