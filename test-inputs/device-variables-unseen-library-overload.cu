// Without its handle, a call would go to CUDA's floor(float).
// RUN: %check-migration --expect device-variable | FileCheck %s
// CHECK: note: 'table' goes by a device-side variable: a call without the handle could fall to a library's function

texture<float> table;

__device__ float floor(short level) { return tex1Dfetch(table, level); }

__global__ void copy(float *out, short level) { *out = floor(level); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data, 0);
}
