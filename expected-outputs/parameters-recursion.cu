// Mutually recursive functions need each other's textures.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<int> left, right;

__device__ int goRight(int node, cudaTextureObject_t left, cudaTextureObject_t right);
__device__ int goLeft(int node, cudaTextureObject_t left, cudaTextureObject_t right) {
  return node < 0 ? 0 : goRight(tex1Dfetch<int>(left, node), left, right);
}
__device__ int goRight(int node, cudaTextureObject_t left, cudaTextureObject_t right) {
  return node < 0 ? 1 : goLeft(tex1Dfetch<int>(right, node), left, right);
}

__global__ void descend(int *out, cudaTextureObject_t left, cudaTextureObject_t right) { *out = goLeft(0, left, right); }

void run(int *data) {
  left.bind(0, data);
  right.bind(0, data);
  descend<<<1, 1>>>(data, left.object(), right.object());
}
