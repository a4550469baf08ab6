// A late write through an alias may reach either reference, so both foresee it and keep the header.
// RUN: %check-migration --expect header-kept:2 --style=inline --also-flags -DFINE

namespace coarse {
texture<float, 2> grid;
}
namespace fine {
texture<float, 2> grid;
}
#ifdef FINE
namespace level = fine;
#else
namespace level = coarse;
#endif

__global__ void blend(float *out) { *out = tex2D(coarse::grid, 0, 0) + tex2D(fine::grid, 0, 0); }

void run(float *out, cudaArray *pixels) {
  cudaBindTextureToArray(coarse::grid, pixels);
  cudaBindTextureToArray(fine::grid, pixels);
  level::grid.filterMode = cudaFilterModeLinear;
  blend<<<1, 1>>>(out);
}
