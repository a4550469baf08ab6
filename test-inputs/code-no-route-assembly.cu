// PTX names the reference itself, which would no longer exist.
// RUN: %check-migration --exit 1 --expect no-route | FileCheck %s

texture<float> table;

__global__ void copy(float4 *out) {
  // CHECK: :[[@LINE+1]]:7: error: inline assembly names 'table'; call a fetch function instead [no-route]
  asm("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [table, {%4}];"
      : "=f"(out->x), "=f"(out->y), "=f"(out->z), "=f"(out->w) : "r"(0));
}

void run(float4 *data) {
  cudaBindTexture(0, table, data, 16);
  copy<<<1, 1>>>(data);
}
