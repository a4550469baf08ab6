// No setting that is tried turns this branch on.
// RUN: %check-migration --exit 1 --expect unreached-branch:2 | FileCheck %s

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
#if TILE * TILE == 1024
  // CHECK: :[[@LINE+2]]:3: error: 'cudaBindTexture' is named in a branch that no{{.*}} [unreached-branch]
  // CHECK: :[[@LINE+1]]:22: error: 'table' is named in a branch that no configuration turned{{.*}} [unreached-branch]
  cudaBindTexture(0, table, data);
#endif
  copy<<<1, 1>>>(data);
}
