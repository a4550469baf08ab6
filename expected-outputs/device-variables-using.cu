// The variable is found as the reference was, whichever using-declaration or directive is on.
// RUN: %check-migration --expect device-variable:2 --also-flags -DTUNED

#include "tex2obj.h"
static tex2obj::Texture<float> sigma;
static __device__ decltype(sigma)::Handle sigma_object;
static const tex2obj::Publisher sigma_publisher(sigma, sigma_object);
namespace tuned {
static tex2obj::Texture<float> sigma;
static __device__ decltype(sigma)::Handle sigma_object;
static const tex2obj::Publisher sigma_publisher(sigma, sigma_object);
static tex2obj::Texture<float> grid;
static __device__ decltype(grid)::Handle grid_object;
static const tex2obj::Publisher grid_publisher(grid, grid_object);
}
namespace coarse {
static tex2obj::Texture<float> grid;
static __device__ decltype(grid)::Handle grid_object;
static const tex2obj::Publisher grid_publisher(grid, grid_object);
}

namespace solver {
#ifdef TUNED
using tuned::sigma;
using tuned::sigma_object;
using namespace tuned;
#else
using namespace coarse;
#endif
__global__ void step(float *out) { *out = tex1Dfetch(sigma_object, 0) * tex1Dfetch(grid_object, 0); }
}

void run(float *data) {
  sigma.bind(0, data);
  tuned::sigma.bind(0, data);
  tuned::grid.bind(0, data);
  coarse::grid.bind(0, data);
  solver::step<<<1, 1>>>(data);
}
