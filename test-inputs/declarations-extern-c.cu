// The include goes outside `extern "C"`, and ahead of the user's macros.
// RUN: %check-migration | not grep warning:

#include <stdio.h>
#define min(a, b) ((a) < (b) ? (a) : (b))

extern "C" {
texture<float> table;

__global__ void copy(float *out) { *out = min(tex1Dfetch(table, 0), 1); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
}

int main() { run(0); }
