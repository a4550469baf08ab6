// A texture path that is off by default is migrated too.
// RUN: %check-migration --also-flags -DUSE_TEXTURE | not grep warning:

#ifdef USE_TEXTURE
texture<int> nodes;
#endif

__device__ int node(const int *memory, int i) {
#ifdef USE_TEXTURE
  return tex1Dfetch(nodes, i);
#else
  return memory[i];
#endif
}

__global__ void walk(int *data) { *data = node(data, 1); }

void run(int *data) {
#ifdef USE_TEXTURE
  cudaBindTexture(0, nodes, data);
#endif
  walk<<<1, 1>>>(data);
}
