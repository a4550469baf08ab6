// Kernels come from a macro. Their fetch macro pastes the name, or else loads from a parameter.
#include <cstdio>
#ifdef PLAIN_LOADS
#define DECLARE(name)
#define FETCH(name, i) name[i]
#define ATTACH(name, data)
#else
#define DECLARE(name) texture<float, 1> name##_tex;
#define FETCH(name, i) tex1Dfetch(name##_tex, i)
#define ATTACH(name, data) cudaBindTexture(0, name##_tex, data, 8)
#endif
DECLARE(low)
DECLARE(high)
#define KERNEL(kernel, first, second)                                        \
  __global__ void kernel(const float* low, const float* high, float* out) { \
    *out = 10 * FETCH(first, 0) + FETCH(second, 1);                         \
  }
KERNEL(rising, low, high)
KERNEL(falling, high, low)
KERNEL(level, low, low)
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  float* upper;
  cudaMalloc(&upper, 8);
  cudaMemcpy(upper, values + 2, 8, cudaMemcpyHostToDevice);
  ATTACH(low, in);
  ATTACH(high, upper);
  rising<<<1, 1>>>(in, upper, out);
  falling<<<1, 1>>>(in, upper, out + 1);
  level<<<1, 1>>>(in, upper, out + 2);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
