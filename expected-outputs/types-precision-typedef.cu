// The texture's type is a typedef that varies with precision.
// RUN: %check-migration --also-flags -DSINGLE | not grep warning:

#include "tex2obj.h"
#ifdef SINGLE
typedef tex2obj::Texture<float> ScalarTexture;
__device__ float widen(float value) { return value; }
#else
typedef tex2obj::Texture<int2> ScalarTexture;
__device__ double widen(int2 value) { return __hiloint2double(value.y, value.x); }
#endif

static ScalarTexture masses;

__global__ void weigh(double *out, ScalarTexture::Handle masses) { *out = widen(tex1Dfetch(masses, 0)); }

void run(double *data) {
  masses.bind(0, data, 64);
  weigh<<<1, 1>>>(data, masses.handle());
}
