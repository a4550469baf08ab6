// The texture is named in code whose meaning is unknown.
// RUN: %check-migration --exit 1 --expect unparsed-mention --no-compile-input --no-compile | FileCheck %s

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  // CHECK: :[[@LINE+1]]:25: error: 'table' is named in code that does not parse: use of{{.*}} [unparsed-mention]
  ON_ALL_DEVICES(attach table to data);
  copy<<<1, 1>>>(data);
}
