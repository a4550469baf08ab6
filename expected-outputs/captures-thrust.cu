// Thrust calls these, so a member or a capture holds the handle.
// RUN: %check-migration -- --extended-lambda | not grep warning:

#include "tex2obj.h"
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

static tex2obj::Texture<float> first, second;

struct Read {
  __device__ float operator()(int i) const { return tex1Dfetch<float>(first, i); }
  cudaTextureObject_t first = ::first.object();
};

void run(float *data) {
  first.bind(0, data);
  second.bind(0, data);
  thrust::tabulate(thrust::device, data, data + 8, Read());
  const cudaTextureObject_t secondHandle = ::second.object();
  thrust::tabulate(thrust::device, data, data + 8,
                   [secondHandle] __device__(int i) { return tex1Dfetch<float>(secondHandle, i); });
}
