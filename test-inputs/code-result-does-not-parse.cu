// A macro of the user's would capture the holder's method.
// RUN: %check-migration --exit 1 --expect result-does-not-parse | FileCheck %s

#define unbind(device) cudaSetDevice(device)

texture<float> table;

void reload(float *data) {
  // CHECK: :[[@LINE+1]]:9: error: after migration: no member named 'cudaSetDevice' in{{.*}} [result-does-not-parse]
  cudaUnbindTexture(table);
  cudaBindTexture(0, table, data);
}
