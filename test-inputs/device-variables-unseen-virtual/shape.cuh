#pragma once
texture<float> table;
texture<float> grain;

struct Shape {
  __device__ virtual float density(int i) const { return tex1Dfetch(table, i); }
};
struct Sealed final {
  __device__ virtual float density(int i) const { return tex1Dfetch(grain, i); }
};

static __global__ void weigh(float *out, const Shape *shape) { *out = shape->density(0) + Sealed().density(0); }
