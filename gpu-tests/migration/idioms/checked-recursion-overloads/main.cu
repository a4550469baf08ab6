// Mutual recursion, a function for host and device, explicit specializations,
// and overloads and local names that a new parameter could capture.
#include "expect.h"

texture<float> weights;
texture<int> steps;

__device__ float odd(int i, int depth);
__device__ float even(int i, int depth) {
  return depth == 0 ? 0 : tex1Dfetch(weights, i) + odd(i, depth - 1);
}
__device__ float odd(int i, int depth) {
  return depth == 0 ? 0 : tex1Dfetch(steps, i) + even(i, depth - 1);
}

// With a handle appended, pick(i) would fit the overloads below it.
__device__ float pick(int i) { return tex1Dfetch(weights, i); }
__device__ float pick(int i, int extra) { return i + extra; }
__device__ float pick(unsigned i, float extra) { return i * extra; }

__host__ __device__ float weight(const float *host, int i) {
#ifdef __CUDA_ARCH__
  return tex1Dfetch(weights, i);
#else
  return host[i];
#endif
}

template <class T> __device__ T load(int i) { return T(i); }
template <> __device__ float load<float>(int i) {
  return tex1Dfetch(weights, i);
}
template <> __device__ int load<int>(int i) { return tex1Dfetch(steps, i); }

__global__ void recurse(float *out, int depth = 3) {
  out[threadIdx.x] = even(threadIdx.x, depth);
}

__global__ void overloads(float *out) {
  const int i = threadIdx.x;
  out[i] = pick(i) + pick(i, 5) + pick(threadIdx.x, 2.0f);
}

__global__ void shadowed(float *weights, int steps) {
  const int i = threadIdx.x;
  weights[i] =
      steps + weight(0, i) + load<float>(i) + load<int>(i) + load<short>(i);
}

int main() {
  float *out = ramp(0);
  const float host[] = {7, 8};
  CHECK(cudaBindTexture(0, weights, ramp(100)));
  CHECK(cudaBindTexture(0, steps, ramp<int>(10)));
  recurse<<<1, N>>>(out);
  expect("default depth", out, 210, 3);
  recurse<<<1, N>>>(out, 4);
  expect("depth 4", out, 220, 4);
  overloads<<<1, N>>>(out);
  expect("overloads", out, 105, 4);
  shadowed<<<1, N>>>(out, weight(host, 1));
  expect("shadowed", out, 218, 4);
}
