// A holder has only the documented fields.
// RUN: %check-migration --exit 1 --expect result-does-not-parse | FileCheck %s

texture<float> table;

int reload(float *data) {
  cudaBindTexture(0, table, data);
  // CHECK: :[[@LINE+1]]:16: error: after migration: no member named '__cudaReserved' in{{.*}} [result-does-not-parse]
  return table.__cudaReserved[0];
}
