// A fix that breaks a later line is dropped too, and costs no texture its parameter.
// RUN: %check-migration --expect removed-feature --no-compile --fix-removed-apis | FileCheck %s

#include "tex2obj.h"
#include <thrust/functional.h>
#define RETURNS(Type) typedef Type result_type;

// CHECK: :[[@LINE+1]]:24: note: 'thrust::unary_function' was removed
struct Widen : thrust::unary_function<int, long> {
  RETURNS(double)
};

static tex2obj::Texture<float> table;
__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
void run(float *data) {
  table.bind(0, data, 4);
  copy<<<1, 1>>>(data, table.object());
}
// CHECK: 1 by parameter
