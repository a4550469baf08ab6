// With no operands, `%` starts a register's name. So this statement cannot be given one.
// RUN: %check-migration --exit 1 --expect no-route | FileCheck %s

texture<float> table;

__global__ void touch() {
  // CHECK: :[[@LINE+1]]:7: error: inline assembly names 'table', and cannot take an operand here{{.*}} [no-route]
  asm("{.reg .f32 x, y, z, w; tex.1d.v4.f32.s32 {x, y, z, w}, [table, {%laneid}];}");
}

void run(float4 *data) {
  cudaBindTexture(0, table, data, 16);
  touch<<<1, 1>>>();
}
