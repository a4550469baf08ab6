#include "gpu.h"
texture<float, 1> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
void run(float* in, float* out) {
  gpu::Buffer<float> buffer = {in, &ramp};
  buffer.attach(ramp.channelDesc);
  pick<<<1, 1>>>(out);
}
