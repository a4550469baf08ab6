// Each branch declares the texture with another type.
// RUN: %check-migration --also-flags -DDIMENSIONS=2 --also-flags -DDIMENSIONS=3 | not grep warning:

#if DIMENSIONS == 3
texture<float4, 3> field;
#define SAMPLE(u) tex3D(field, u, 0, 0).x
#elif DIMENSIONS == 2
texture<float2, 2> field;
#define SAMPLE(u) tex2D(field, u, 0).x
#else
texture<float, 1> field;
#define SAMPLE(u) tex1D(field, u)
#endif

__global__ void advect(float *out) { *out = SAMPLE(0); }

void run(cudaArray *array, float *out) {
  cudaBindTextureToArray(field, array);
  advect<<<1, 1>>>(out);
}
