#include "tex2obj.h"
#include "lib/api.cuh"

QUIET
static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);
static tex2obj::Texture<float> steps;

__global__ void scale(float *out) { *out = tex1Dfetch<float>(table_object, 0); }
__global__ void shift(float *out, tex2obj::Handle<float> steps, int step = 1) { *out = step + tex1Dfetch(steps, 0); }

void run(float *data) {
  table.bind(0, data);
  steps.bind(0, data);
  scale GRID(1, 1)(data);
  shift GRID(1, 1)(data, steps.handle(), 2);
}
