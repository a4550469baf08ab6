#include "tex2obj.h"
extern tex2obj::Texture<float, 2> common;

void smooth() { common.filterMode = cudaFilterModeLinear; }

void mirror(tex2obj::Reference &reference) { reference.addressMode[0] = cudaAddressModeMirror; }

void attach(const tex2obj::Reference *reference, cudaArray *array) {
  tex2obj::call::bindArray(reference, array, &reference->channelDesc);
}
