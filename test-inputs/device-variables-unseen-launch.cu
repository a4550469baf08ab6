// Kernels that another folder launches keep their parameters.
// RUN: %check-migration --expect device-variable:2 | FileCheck %s

texture<float> table;
texture<float> weights;

// CHECK: :[[@LINE+1]]:17: note: 'table' goes by a device-side variable: no launch of this kernel was found
__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

// CHECK: :[[@LINE+1]]:28: note: 'weights' goes by a device-side variable: another file's own prototype
extern "C" __global__ void weigh(float *out) { *out = tex1Dfetch(weights, 0); }

void load(float *data) {
  cudaBindTexture(0, table, data);
  cudaBindTexture(0, weights, data);
}

void warmUp(float *data) { weigh<<<1, 1>>>(data); }
