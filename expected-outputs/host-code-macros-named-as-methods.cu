// The project has functions and macros with CUDA's names, and ones named bind and object.
// RUN: %check-migration

#include "tex2obj.h"
#define bind(reference, data) tex2obj::call::bindTexture(0, reference, data, 16)
#define object(i) (i + 1)
#define unbind(reference) tex2obj::call::unbindTexture(reference)
static tex2obj::Texture<float, 1> ramp;
namespace soft {
__device__ float tex1Dfetch(const float* data, int i) { return -data[i]; }
int cudaUnbindTexture(int slot) { return slot; }
}
__device__ float tex2D(const float* data, int x, int y) { return data[2 * y + x]; }
__global__ void pick(const float* in, float* out, cudaTextureObject_t ramp) {
  out[0] = tex1Dfetch<float>(ramp, object(1));
  out[1] = soft::tex1Dfetch(in, 1);
  out[2] = tex2D(in, 1, 1);
}
void run(float* values, float* in, float* out) {
  bind(ramp, in);
  pick<<<1, 1>>>(in, out + soft::cudaUnbindTexture(0), (ramp.object)());
  unbind(ramp);
}
