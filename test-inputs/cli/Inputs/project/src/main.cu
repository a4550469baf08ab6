#include "../include/scale.h"
#include <cstdio>

int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  scale(in, out, 4);
  if (cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  std::printf("%g %g %g %g\n", values[0], values[1], values[2], values[3]);
}
