// A HIP macro that is given with -U keeps its branches out.
// RUN: %check-migration --expect hip-branch -- -UUSE_HIP | FileCheck %s --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:1: note: the HIP build is left behind: its branches are not migrated [hip-branch]
#ifdef USE_HIP
#include <hip/hip_runtime.h>
#define cudaBindTexture hipBindTexture
#endif

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
