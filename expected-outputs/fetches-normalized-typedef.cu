// A normalized fetch of one byte is a float, whatever the typedef is called.
// RUN: %check-migration

#include "tex2obj.h"
namespace pictures {
typedef unsigned char byte;
static tex2obj::Texture<byte, 2, cudaReadModeNormalizedFloat> grey;
__global__ void pick(float* out, cudaTextureObject_t grey) { *out = tex2D<float>(grey, 0.5f, 0.5f); }
void run(cudaArray* in, float* out) { grey.bind(in); pick<<<1, 1>>>(out, grey.object()); }
}
