namespace coarse {
texture<float, 2> image;
inline __device__ float pixel() { return tex2D(image, 0, 0); }
}

namespace fine {
texture<float, 2> image;
struct Row {
  __device__ float operator[](int x) const { return tex2D(image, x, 0); }
};
__global__ void blend(float *out) { *out = coarse::pixel() + Row()[1] + tex2D(image, 0, 0); }
}
