// The project has functions and macros with CUDA's names, and ones named bind and object.
#include <cstdio>
#define bind(reference, data) cudaBindTexture(0, reference, data, 16)
#define object(i) (i + 1)
#define unbind(reference) cudaUnbindTexture(reference)
texture<float, 1> ramp;
namespace soft {
__device__ float tex1Dfetch(const float* data, int i) { return -data[i]; }
int cudaUnbindTexture(int slot) { return slot; }
}
__device__ float tex2D(const float* data, int x, int y) { return data[2 * y + x]; }
__global__ void pick(const float* in, float* out) {
  out[0] = tex1Dfetch(ramp, object(1));
  out[1] = soft::tex1Dfetch(in, 1);
  out[2] = tex2D(in, 1, 1);
}
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  bind(ramp, in);
  pick<<<1, 1>>>(in, out + soft::cudaUnbindTexture(0));
  unbind(ramp);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
