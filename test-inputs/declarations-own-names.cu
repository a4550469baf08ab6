// The user's own texture, surface and tex2D are left alone.
// RUN: %check-migration | not grep warning:

namespace paint {
template <class T> struct texture {
  T texel;
};
__device__ float tex2D(texture<float> from, float, float) { return from.texel; }
} // namespace paint

texture<float, 2> image;

__global__ void blend(float *out, paint::texture<float> brush, int surface) {
  const bool texture = surface < 2;
  *out = texture ? paint::tex2D(brush, 0, 0) : tex2D(image, 0, 0);
}

void run(cudaArray *array, float *out) {
  cudaBindTextureToArray(image, array);
  blend<<<1, 1>>>(out, paint::texture<float>(), 1);
}
