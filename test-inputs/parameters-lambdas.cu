// Lambdas inside a kernel, and one that the host passes to a kernel.
// RUN: %check-migration -- --extended-lambda | not grep warning:

texture<float> inner, outer;

__global__ void local(float *out) {
  auto capturing = [&](int i) { return tex1Dfetch(inner, i); };
  auto bare = []() { return tex1Dfetch(inner, 0); };
  *out = capturing(1) + bare();
}

template <class F> __global__ void apply(float *out, F f) { *out = f(0); }

void run(float *data) {
  cudaBindTexture(0, inner, data);
  cudaBindTexture(0, outer, data);
  local<<<1, 1>>>(data);
  apply<<<1, 1>>>(data, [=] __device__(int i) { return tex1Dfetch(outer, i); });
}
