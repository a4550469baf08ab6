// A lambda has no parameter list.
#include <cstdio>
texture<float, 1> ramp;
__global__ void pick(float* out) {
  auto first = [] { return tex1Dfetch(ramp, 0); };
  auto last = [out] { out[1] = tex1Dfetch(ramp, 3); };
  out[0] = first();
  last();
}
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
