// A macro that stands for a texture's type serves declarations, host parameters
// and device parameters.
// RUN: %check-migration | not grep note:

#define IMAGE(Texel) texture<Texel, 2>
#define TABLE texture<float>

IMAGE(float) image;
TABLE table;

template <class T> __device__ T corner(IMAGE(T) from) { return tex2D(from, 0, 0); }
__device__ float first(TABLE from) { return tex1Dfetch(from, 0); }

__global__ void copy(float *out) { *out = corner(image) + first(table); }

void attach(IMAGE(float) &to, cudaArray *pixels) { cudaBindTextureToArray(to, pixels); }

void run(cudaArray *pixels, float *data) {
  attach(image, pixels);
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
}
