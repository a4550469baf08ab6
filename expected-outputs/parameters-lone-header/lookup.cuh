#pragma once
#include "tex2obj.h"

static tex2obj::Texture<float> table;

static __global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

inline void run(float *data) {
  table.bind(0, data);
  copy<<<1, 1>>>(data, table.object());
}
