// cudaLaunchKernel is the whole body of an if, an else and a loop.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float, 1> ramp;
__global__ void pick(float* out, int i, cudaTextureObject_t ramp) { out[i] = tex1Dfetch<float>(ramp, 3 - i); }
void run(float* values, float* in, float* out) {
  ramp.bind(0, in, 16);
  int i = 0;
  void* args[] = {&out, &i};
  if (values[0] > 0) {
    cudaTextureObject_t rampHandle = ramp.object();
    void *argsWithHandles[] = {args[0], args[1], &rampHandle};
    cudaLaunchKernel((void*)pick, 1, 1, argsWithHandles, 0, 0);
  }
  else {
    cudaTextureObject_t rampHandle2 = ramp.object();
    void *argsWithHandles2[] = {args[0], args[1], &rampHandle2};
    cudaLaunchKernel((void*)pick, 2, 1, argsWithHandles2, 0, 0);
  }
  for (i = 1; i < 3; ++i) {
    cudaTextureObject_t rampHandle3 = ramp.object();
    void *argsWithHandles3[] = {args[0], args[1], &rampHandle3};
    cudaLaunchKernel((void*)pick, 1, 1, argsWithHandles3, 0, 0);
  }
}
