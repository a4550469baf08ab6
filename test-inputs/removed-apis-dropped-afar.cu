// A fix that breaks a later line is dropped too, and costs no texture its parameter.
// RUN: %check-migration --expect removed-feature --no-compile --fix-removed-apis | FileCheck %s

#include <thrust/functional.h>
#define RETURNS(Type) typedef Type result_type;

// CHECK: :[[@LINE+1]]:24: note: 'thrust::unary_function' was removed
struct Widen : thrust::unary_function<int, long> {
  RETURNS(double)
};

texture<float> table;
__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
void run(float *data) {
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
}
// CHECK: 1 by parameter
