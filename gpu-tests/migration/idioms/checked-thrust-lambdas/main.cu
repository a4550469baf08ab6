// Thrust with fresh and stale functors, and lambdas in kernels, for Thrust, and
// made before the bind that they must see.
#include "expect.h"
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

texture<float> fresh, stale, captured, late, inner;

struct Scaled {
  float scale;
  explicit Scaled(float scale) : scale(scale) {}
  __device__ float operator()(int i) const {
    return scale * tex1Dfetch(fresh, i);
  }
};

struct Kept {
  __device__ float operator()(int i) const { return tex1Dfetch(stale, i); }
};

template <class F> void tabulate(float *out, F f) {
  const thrust::counting_iterator<int> zero(0);
  thrust::transform(thrust::device, zero, zero + N, out, f);
}

template <class F> __global__ void apply(float *out, F f) {
  out[threadIdx.x] = f(threadIdx.x);
}

__global__ void nested(float *out) {
  auto at = [](int i) { return tex1Dfetch(inner, i); };
  auto twice = [&](int i) { return at(i) + at(i); };
  out[threadIdx.x] = twice(threadIdx.x);
}

int main() {
  float *out = ramp(0);
  const thrust::counting_iterator<int> zero(0);
  for (int first = 10; first <= 20; first += 10) {
    CHECK(cudaBindTexture(0, fresh, ramp(first)));
    thrust::transform(thrust::device, zero, zero + N, out, Scaled(2));
    expect("fresh functor", out, 2 * first, 2);
  }

  Kept kept;
  auto early = [] __device__(int i) { return tex1Dfetch(late, i); };
  for (int first = 30; first <= 40; first += 10) {
    CHECK(cudaBindTexture(0, stale, ramp(first)));
    tabulate(out, kept);
    expect("kept functor", out, first, 1);
    CHECK(cudaBindTexture(0, late, ramp(-first)));
    apply<<<1, N>>>(out, early);
    expect("early lambda", out, -first, 1);
  }

  CHECK(cudaBindTexture(0, captured, ramp(50)));
  thrust::transform(thrust::device, zero, zero + N, out,
                    [] __host__ __device__(int i) -> float {
#ifdef __CUDA_ARCH__
                      return tex1Dfetch(captured, i);
#else
                      return 0;
#endif
                    });
  expect("lambda", out, 50, 1);

  CHECK(cudaBindTexture(0, inner, ramp(60)));
  nested<<<1, N>>>(out);
  expect("nested lambdas", out, 120, 2);
}
