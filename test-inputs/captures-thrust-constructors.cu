// A functor holds its handle also if it is an aggregate, or if its constructor
// is marked for the device too. An error elsewhere does not matter.
// RUN: %check-migration | FileCheck %s
// CHECK: 2 by member or capture

#include <thrust/device_ptr.h>
#include <thrust/transform.h>

texture<float> gains, biases;

struct Scale {
  float factor;
  __host__ __device__ Scale(float factor) : factor(factor) {}
  __device__ float operator()(int i) const { return factor * tex1Dfetch(gains, i); }
};

struct Shift {
  float amount;
  __device__ float operator()(int i) const { return amount + tex1Dfetch(biases, i); }
};

#ifdef __clang__
void broken() { undeclared(); }
#endif

void run(thrust::device_ptr<int> in, thrust::device_ptr<float> out, float *data) {
  cudaBindTexture(0, gains, data, 8);
  cudaBindTexture(0, biases, data, 8);
  thrust::transform(in, in + 2, out, Scale(2));
  thrust::transform(in, in + 2, out, Shift{2});
}

// Until it is instantiated, this initializer has no type at all.
template <class T> void untyped() { T pair(1, 2); thrust::pair<T, T> both(pair, pair); }
