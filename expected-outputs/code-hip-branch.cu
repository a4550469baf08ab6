// A HIP macro that is given with -U keeps its branches out.
// RUN: %check-migration --expect hip-branch -- -UUSE_HIP | FileCheck %s --implicit-check-not=warning:

#include "tex2obj.h"
// CHECK: :[[@LINE+1]]:1: note: the HIP build is left behind: its branches are not migrated [hip-branch]
#ifdef USE_HIP
#include <hip/hip_runtime.h>
#define cudaBindTexture hipBindTexture
#endif

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
