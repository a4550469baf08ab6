texture<float, 1> signal;

#define FILTER value
#define WEIGHT(x) 1
#include "filter.cu"

#define FILTER slope
#define WEIGHT(x) (2 * x)
#include "filter.cu"

__global__ void sample(float *out) { *out = value(0.5f) + slope(0.5f); }

void run(cudaArray *array, float *out) {
  cudaBindTextureToArray(signal, array);
  sample<<<1, 1>>>(out);
}
