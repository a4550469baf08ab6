// cudaLaunchKernel is the whole body of an if, an else and a loop.
#include <cstdio>
texture<float, 1> ramp;
__global__ void pick(float* out, int i) { out[i] = tex1Dfetch(ramp, 3 - i); }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaBindTexture(0, ramp, in, 16);
  int i = 0;
  void* args[] = {&out, &i};
  if (values[0] > 0)
    cudaLaunchKernel((void*)pick, 1, 1, args, 0, 0);
  else cudaLaunchKernel((void*)pick, 2, 1, args, 0, 0);
  for (i = 1; i < 3; ++i) cudaLaunchKernel((void*)pick, 1, 1, args, 0, 0);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
