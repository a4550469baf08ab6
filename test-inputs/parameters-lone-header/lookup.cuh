#pragma once

texture<float> table;

static __global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

inline void run(float *data) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data);
}
