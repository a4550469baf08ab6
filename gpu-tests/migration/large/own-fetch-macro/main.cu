// A macro has the name of CUDA's fetch, and so does an overload for doubles.
#include <cstdio>
texture<float, 1> ramp;
texture<int2, 1> wide;
#ifdef PLAIN_LOADS
#define tex1Dfetch(source, i) 0.f
#endif
#define tex1D(source, x) tex1Dfetch(source, int(x))
template <class T> void bind(T& reference, const float* data) { cudaBindTexture(0, reference, data, 16); }
__global__ void pick(float* out) { *out = tex1D(ramp, 2.5f); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  bind(ramp, in);
  pick<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
