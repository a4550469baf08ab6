#include "tex2obj.h"
static tex2obj::Texture<float> image;

__device__ float sample(int i, cudaTextureObject_t image) { return tex1Dfetch<float>(image, i); }
