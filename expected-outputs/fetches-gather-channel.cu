// Asked for a channel that the texel lacks, a reference gave the first.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> single;
static tex2obj::Texture<float2, 2> pairs;

__global__ void gather(float4 *out, tex2obj::Handle<float, 2> single, cudaTextureObject_t pairs) {
  out[0] = tex2Dgather(single, 0, 0, 1);
  out[1] = tex2Dgather<float4>(pairs, 0, 0, 1);
}

void run(cudaArray **arrays, float4 *out) {
  single.bind(arrays[0]);
  pairs.bind(arrays[1]);
  gather<<<1, 1>>>(out, single.handle(), pairs.object());
}
