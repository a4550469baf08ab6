#include "tex2obj.h"
static tex2obj::Texture<float> mask;
cudaTextureObject_t blur_mask() { return mask.object(); }

__global__ void blur(float *out, cudaTextureObject_t mask) { *out = tex1Dfetch<float>(mask, 0); }

void bindBlur(float *data) { mask.bind(0, data); }
