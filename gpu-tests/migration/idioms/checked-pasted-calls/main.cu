// Calls whose names a macro pastes together, with arrays that come back at the
// same address; and functors that are aggregates or have device constructors.
#include "expect.h"
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

#define cuda(call) CHECK(cuda##call)

texture<float, 2> image;
texture<float> gains, biases;

struct Scale {
  float factor;
  __host__ __device__ Scale(float factor) : factor(factor) {}
  __device__ float operator()(int i) const {
    return factor * tex1Dfetch(gains, i);
  }
};

struct Shift {
  float amount;
  __device__ float operator()(int i) const {
    return amount + tex1Dfetch(biases, i);
  }
};

__global__ void copy(float *out) {
  out[threadIdx.x] = tex2D(image, threadIdx.x % 8, threadIdx.x / 8);
}

int main() {
  float *out = ramp(0);
  const thrust::counting_iterator<int> zero(0);
  for (int first = 10; first <= 40; first += 10) {
    cudaArray *pixels = rampArray(first);
    cuda(BindTextureToArray(image, pixels));
    copy<<<1, N>>>(out);
    expect("pasted bind and free", out, first, 1);
    cuda(UnbindTexture(image));
    cuda(FreeArray(pixels));

    cuda(BindTexture(0, gains, ramp(first)));
    thrust::transform(thrust::device, zero, zero + N, out, Scale(2));
    expect("constructor", out, 2 * first, 2);
    cuda(BindTexture(0, biases, ramp(first)));
    thrust::transform(thrust::device, zero, zero + N, out, Shift{3});
    expect("aggregate", out, first + 3, 1);
  }
}
