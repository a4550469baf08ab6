// The launch stands above the texture's declaration.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
__global__ void copy(float *out, cudaTextureObject_t table);
cudaTextureObject_t accessors_launch_before_declaration_table();

void run(float *data) { copy<<<1, 1>>>(data, accessors_launch_before_declaration_table()); }

static tex2obj::Texture<float> table;
cudaTextureObject_t accessors_launch_before_declaration_table() { return table.object(); }

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void load(float *data) { table.bind(0, data); }
