#include "tex2obj.h"
#include "gpu.h"
static tex2obj::Texture<float, 1> ramp;
__global__ void pick(float* out, cudaTextureObject_t ramp) { *out = tex1Dfetch<float>(ramp, 2); }
void run(float* in, float* out) {
  gpu::Buffer<float> buffer = {in, &ramp};
  buffer.attach(ramp.channelDesc);
  pick<<<1, 1>>>(out, ramp.object());
}
