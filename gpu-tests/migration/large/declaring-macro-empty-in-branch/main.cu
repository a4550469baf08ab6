// The macro that declares the reference is empty in one branch.
#include <cstdio>
#ifdef PLAIN_LOADS
#define DECLARE(name)
#define FETCH(name, data, i) data[i]
#define ATTACH(name, data)
#else
#define DECLARE(name) texture<float, 1> name;
#define FETCH(name, data, i) tex1Dfetch(name, i)
#define ATTACH(name, data) cudaBindTexture(0, name, data, 16)
#endif
DECLARE(ramp)
__global__ void pick(const float* in, float* out) { *out = FETCH(ramp, in, 2); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  ATTACH(ramp, in);
  pick<<<1, 1>>>(in, out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
