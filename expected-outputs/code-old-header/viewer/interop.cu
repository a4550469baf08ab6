#include "../tex2obj.h"
static tex2obj::Texture<uchar4, 2> frame;

void show(cudaGraphicsResource_t resource) {
  cudaArray_t mapped;
  cudaGraphicsSubResourceGetMappedArray(&mapped, resource, 0, 0);
  frame.bind(mapped);
  tex2obj::call::bindArray(frame, /* the same */ mapped);
}
int main() {}
