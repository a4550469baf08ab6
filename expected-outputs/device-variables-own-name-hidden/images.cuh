#include "tex2obj.h"
namespace coarse {
static tex2obj::Texture<float, 2> image;
inline __device__ float pixel(cudaTextureObject_t imageTex) { return tex2D<float>(imageTex, 0, 0); }
}

namespace fine {
static tex2obj::Texture<float, 2> image_holder;
static __device__ decltype(image_holder)::Handle image;
static const tex2obj::Publisher image_publisher(image_holder, image);
struct Row {
  __device__ float operator[](int x) const { return tex2D(image, x, 0); }
};
__global__ void blend(float *out, cudaTextureObject_t imageTex) { *out = coarse::pixel(imageTex) + Row()[1] + tex2D(image, 0, 0); }
}
