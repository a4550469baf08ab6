// Absent headers, and the macros and types that they would define, hide no use.
// RUN: %check-migration --expect missing-header,removed-feature --no-compile-input --no-compile | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: 'generated/config.h' was not found

#include "generated/config.h"
#include <cutil.h>
#include <mex.h>

texture<float> table;

__global__ void copy(float *out, mwSize count) { *out = tex1Dfetch(table, count); }

void mexFunction(int, mxArray *results[], int, const mxArray *inputs[]) {
  float *data = (float *)mxGetData(inputs[0]);
  CUDA_SAFE_CALL(cudaBindTexture(0, table, data, mxGetM(inputs[0])));
  copy<<<GRID_SIZE, BLOCK_SIZE>>>(data, mxGetN(inputs[0]));
  cutilSafeCall(cudaUnbindTexture(table));
}
