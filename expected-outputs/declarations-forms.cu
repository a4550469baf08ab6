// Typedefs, several declarators, constructor arguments and storage classes.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
typedef tex2obj::Texture<float, 1> Line;
using Plane = tex2obj::Texture<float, 2>;

static Line first, second;
static Plane smooth(true, cudaFilterModeLinear, cudaAddressModeWrap);
static struct tex2obj::Texture<int> tagged;
static ::tex2obj::Texture<int> qualified;
static tex2obj::Texture<int,
        1,
        cudaReadModeElementType> wrapped;

__global__ void sum(float *out, cudaTextureObject_t second, cudaTextureObject_t smooth, cudaTextureObject_t tagged) {
  *out = tex1Dfetch<float>(second, 0) + tex2D<float>(smooth, 0, 0) + tex1Dfetch<int>(tagged, 0);
}

void run(float *data, cudaArray *array) {
  second.bind(0, data);
  tagged.bind(0, data);
  smooth.bind(array);
  sum<<<1, 1>>>(data, second.object(), smooth.object(), tagged.object());
}
