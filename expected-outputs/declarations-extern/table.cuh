#include "tex2obj.h"
extern tex2obj::Texture<float> table;
__device__ float lookUp(int i, cudaTextureObject_t table);
