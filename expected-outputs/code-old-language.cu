// The support header needs C++11.
// RUN: %check-migration --exit 1 --expect old-language -- -std=c++03 | FileCheck %s

// CHECK: :[[@LINE+1]]:1: error: this needs the support header, but code-old-language.cu{{.*}} [old-language]
texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
