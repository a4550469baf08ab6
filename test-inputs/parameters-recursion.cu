// Mutually recursive functions need each other's textures.
// RUN: %check-migration | not grep warning:

texture<int> left, right;

__device__ int goRight(int node);
__device__ int goLeft(int node) {
  return node < 0 ? 0 : goRight(tex1Dfetch(left, node));
}
__device__ int goRight(int node) {
  return node < 0 ? 1 : goLeft(tex1Dfetch(right, node));
}

__global__ void descend(int *out) { *out = goLeft(0); }

void run(int *data) {
  cudaBindTexture(0, left, data);
  cudaBindTexture(0, right, data);
  descend<<<1, 1>>>(data);
}
