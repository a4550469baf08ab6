// A late write through an alias may reach either reference, so both foresee it and keep the header.
// RUN: %check-migration --expect header-kept:2 --style=inline --also-flags -DFINE

#include "tex2obj.h"
namespace coarse {
static tex2obj::Texture<float, 2> grid(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
}
namespace fine {
static tex2obj::Texture<float, 2> grid(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
}
#ifdef FINE
namespace level = fine;
#else
namespace level = coarse;
#endif

__global__ void blend(float *out, cudaTextureObject_t grid_coarse, cudaTextureObject_t grid_fine) { *out = tex2D<float>(grid_coarse, 0, 0) + tex2D<float>(grid_fine, 0, 0); }

void run(float *out, cudaArray *pixels) {
  coarse::grid.bind(pixels);
  fine::grid.bind(pixels);
  level::grid.filterMode = cudaFilterModeLinear;
  blend<<<1, 1>>>(out, ::coarse::grid.object(), ::fine::grid.object());
}
