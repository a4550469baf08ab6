#include "tex2obj.h"
static tex2obj::Texture<float, 1> signal;

#define FILTER value
#define WEIGHT(x) 1
#include "filter.cu"

#define FILTER slope
#define WEIGHT(x) (2 * x)
#include "filter.cu"

__global__ void sample(float *out, cudaTextureObject_t signal) { *out = value(0.5f, signal) + slope(0.5f, signal); }

void run(cudaArray *array, float *out) {
  signal.bind(array);
  sample<<<1, 1>>>(out, signal.object());
}
