// Thrust calls these, so a member or a capture holds the handle.
// RUN: %check-migration -- --extended-lambda | not grep warning:

#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

texture<float> first, second;

struct Read {
  __device__ float operator()(int i) const { return tex1Dfetch(first, i); }
};

void run(float *data) {
  cudaBindTexture(0, first, data);
  cudaBindTexture(0, second, data);
  thrust::tabulate(thrust::device, data, data + 8, Read());
  thrust::tabulate(thrust::device, data, data + 8,
                   [] __device__(int i) { return tex1Dfetch(second, i); });
}
