#include <algorithm>
#include <thrust/device_vector.h>
#include <vector>

texture<float> plain, rebound;

int blocksFor(int count);
int prepare(float *data);

int attach(float *data) { return cudaBindTexture(0, rebound, data); }

__global__ void scale(float *out, int i, float by, float2 at) { *out = by * tex1Dfetch(plain, i); }
__global__ void copy(float *out, int i) { *out = tex1Dfetch(rebound, i); }

template <class Sizes> void scaleAll(float *out, const Sizes &sizes) {
  scale<<<1, 1>>>(out, sizes.size(), fabsf(sizes[0]), make_float2(0, 0));
}

void run(thrust::device_vector<float> &out, const std::vector<int> &sizes, float *data) {
  cudaBindTexture(0, plain, data);
  scale<<<1, 1>>>(thrust::raw_pointer_cast(&out[0]), std::min<int>(sizes.size(), blocksFor(9)),
                  sqrtf(sizes.back()), make_float2(0, 0));
  copy<<<1, 1>>>(data, prepare(data));
}
