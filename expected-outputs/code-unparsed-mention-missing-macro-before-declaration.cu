// The unknown macro could be `static`, `extern` or nothing.
// RUN: %check-migration --exit 1 --expect missing-header,unparsed-mention --no-compile-input --no-compile | FileCheck %s

#include "warnings.h"

WARNINGS_OFF
// CHECK: :[[@LINE+2]]:16: error: 'table' is named in code that does not parse
// CHECK: not migrated: 'table'
texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
