// A texture path that is off by default is migrated too.
// RUN: %check-migration --also-flags -DUSE_TEXTURE | not grep warning:

#include "tex2obj.h"
#ifdef USE_TEXTURE
static tex2obj::Texture<int> nodes;
#else
static tex2obj::Reference nodes; // never bound
#endif

__device__ int node(const int *memory, int i, cudaTextureObject_t nodes) {
#ifdef USE_TEXTURE
  return tex1Dfetch<int>(nodes, i);
#else
  return memory[i];
#endif
}

__global__ void walk(int *data, cudaTextureObject_t nodes) { *data = node(data, 1, nodes); }

void run(int *data) {
#ifdef USE_TEXTURE
  nodes.bind(0, data);
#endif
  walk<<<1, 1>>>(data, nodes.object());
}
