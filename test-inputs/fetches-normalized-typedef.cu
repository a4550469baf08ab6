// A normalized fetch of one byte is a float, whatever the typedef is called.
// RUN: %check-migration

namespace pictures {
typedef unsigned char byte;
texture<byte, 2, cudaReadModeNormalizedFloat> grey;
__global__ void pick(float* out) { *out = tex2D(grey, 0.5f, 0.5f); }
void run(cudaArray* in, float* out) { cudaBindTextureToArray(grey, in); pick<<<1, 1>>>(out); }
}
