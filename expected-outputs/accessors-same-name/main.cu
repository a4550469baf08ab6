#include "tex2obj.h"
static tex2obj::Texture<int> mask;

__global__ void blur(float *out, cudaTextureObject_t mask);
cudaTextureObject_t blur_mask();
__global__ void count(int *out, cudaTextureObject_t mask) { *out = tex1Dfetch<int>(mask, 0); }

int main() {
  mask.bind(0, (int *)0);
  count<<<1, 1>>>(0, mask.object());
  blur<<<1, 1>>>(0, blur_mask());
}
