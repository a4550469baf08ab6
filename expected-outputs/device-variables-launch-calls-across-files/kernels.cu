#include "tex2obj.h"
#include <algorithm>
#include <thrust/device_vector.h>
#include <vector>

static tex2obj::Texture<float> plain, rebound;
static __device__ cudaTextureObject_t rebound_object;
static const tex2obj::Publisher rebound_publisher(rebound, rebound_object);

int blocksFor(int count);
int prepare(float *data);

int attach(float *data) { return rebound.bind(0, data); }

__global__ void scale(float *out, int i, float by, float2 at, cudaTextureObject_t plain) { *out = by * tex1Dfetch<float>(plain, i); }
__global__ void copy(float *out, int i) { *out = tex1Dfetch<float>(rebound_object, i); }

template <class Sizes> void scaleAll(float *out, const Sizes &sizes) {
  scale<<<1, 1>>>(out, sizes.size(), fabsf(sizes[0]), make_float2(0, 0), plain.object());
}

void run(thrust::device_vector<float> &out, const std::vector<int> &sizes, float *data) {
  plain.bind(0, data);
  scale<<<1, 1>>>(thrust::raw_pointer_cast(&out[0]), std::min<int>(sizes.size(), blocksFor(9)),
                  sqrtf(sizes.back()), make_float2(0, 0), plain.object());
  copy<<<1, 1>>>(data, prepare(data));
}
