// The name is put into the instruction by the preprocessor, where no operand can replace it.
// RUN: %check-migration --exit 1 --expect no-route | FileCheck %s

texture<float> table;

// CHECK: :[[@LINE+1]]:32: error: inline assembly may name a reference in its next string{{.*}} [no-route]
#define FETCH(from, to, i) asm("{.reg .f32 y, z, w; tex.1d.v4.f32.s32 {%0, y, z, w}, [" #from ", {%1}];}" : "=f"(to) : "r"(i))

__global__ void first(float *out) { FETCH(table, *out, 0); }

void run(float *data) {
  cudaBindTexture(0, table, data, 16);
  first<<<1, 1>>>(data);
}
