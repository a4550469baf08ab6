#include "tex2obj.h"
#define DECLARE(name) static tex2obj::Texture<float, 2> name##Image( \
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}, \
   {tex2obj::Late::normalized, 1}});

DECLARE(left)
DECLARE(right)
tex2obj::Texture<float, 2> common(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
static tex2obj::Texture<float, 2> handed(
  {{tex2obj::Late::addressMode0, cudaAddressModeMirror}});

__global__ void sample(float *out, cudaTextureObject_t leftImage, cudaTextureObject_t rightImage,
                       cudaTextureObject_t common, cudaTextureObject_t handed) {
  *out = tex2D<float>(leftImage, 0, 0) + tex2D<float>(rightImage, 0, 0) + tex2D<float>(common, 0, 0);
  *out += tex2D<float>(handed, 0, 0);
}

void mirror(tex2obj::Reference &reference);
void attach(const tex2obj::Reference *reference, cudaArray *array);

void run(cudaArray *array, float *out) {
  leftImage.bind(array);
  rightImage.bind(array);
  common.bind(array);
  attach(&handed, array);
  leftImage.normalized = 1;
  rightImage.filterMode = cudaFilterModeLinear;
  mirror(handed);
  sample<<<1, 1>>>(out, leftImage.object(), rightImage.object(), common.object(), handed.object());
}
