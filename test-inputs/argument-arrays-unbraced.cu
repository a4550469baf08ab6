// cudaLaunchKernel is the whole body of an if, an else and a loop.
// RUN: %check-migration

texture<float, 1> ramp;
__global__ void pick(float* out, int i) { out[i] = tex1Dfetch(ramp, 3 - i); }
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  int i = 0;
  void* args[] = {&out, &i};
  if (values[0] > 0)
    cudaLaunchKernel((void*)pick, 1, 1, args, 0, 0);
  else cudaLaunchKernel((void*)pick, 2, 1, args, 0, 0);
  for (i = 1; i < 3; ++i) cudaLaunchKernel((void*)pick, 1, 1, args, 0, 0);
}
