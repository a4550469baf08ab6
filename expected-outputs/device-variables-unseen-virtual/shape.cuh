#pragma once
#include "tex2obj.h"
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);
static tex2obj::Texture<float> grain;

struct Shape {
  __device__ virtual float density(int i) const { return tex1Dfetch<float>(table_object, i); }
};
struct Sealed final {
  __device__ virtual float density(int i, cudaTextureObject_t grain) const { return tex1Dfetch<float>(grain, i); }
};

static __global__ void weigh(float *out, const Shape *shape, cudaTextureObject_t grain) { *out = shape->density(0) + Sealed().density(0, grain); }
