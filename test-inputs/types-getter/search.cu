#include "search.h"

texture<unsigned short, 2> frame;

texture<unsigned short, 2> &frameTexture() { return frame; }

__global__ void compare(unsigned short *out) { *out = tex2D(frame, 0, 0); }

void search(unsigned short *out) { compare<<<1, 1>>>(out); }
