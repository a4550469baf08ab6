// A device function deduces its texel type through an alias template.
#include <cstdio>
template <class T> using Line = texture<T, 1, cudaReadModeElementType>;
Line<float> ramp;
template <class T> __device__ T twice(Line<T> source, int i) { return 2 * tex1Dfetch(source, i); }
__global__ void pick(float* out) { *out = twice(ramp, 2); }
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
