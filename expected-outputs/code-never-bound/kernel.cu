#include "tex2obj.h"
static tex2obj::Texture<float> matrix;
cudaTextureObject_t kernel_matrix() { return matrix.object(); }

__global__ void multiply(float *out, cudaTextureObject_t matrix) { *out = tex1Dfetch<float>(matrix, 0); }
