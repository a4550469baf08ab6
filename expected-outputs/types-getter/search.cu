#include "tex2obj.h"
#include "search.h"

static tex2obj::Texture<unsigned short, 2> frame;

tex2obj::Texture<unsigned short, 2> &frameTexture() { return frame; }

__global__ void compare(unsigned short *out, cudaTextureObject_t frame) { *out = tex2D<unsigned short>(frame, 0, 0); }

void search(unsigned short *out) { compare<<<1, 1>>>(out, frame.object()); }
