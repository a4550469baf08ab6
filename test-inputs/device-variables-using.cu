// The variable is found as the reference was, whichever using-declaration or directive is on.
// RUN: %check-migration --expect device-variable:2 --also-flags -DTUNED

texture<float> sigma;
namespace tuned {
texture<float> sigma;
texture<float> grid;
}
namespace coarse {
texture<float> grid;
}

namespace solver {
#ifdef TUNED
using tuned::sigma;
using namespace tuned;
#else
using namespace coarse;
#endif
__global__ void step(float *out) { *out = tex1Dfetch(sigma, 0) * tex1Dfetch(grid, 0); }
}

void run(float *data) {
  cudaBindTexture(0, sigma, data);
  cudaBindTexture(0, tuned::sigma, data);
  cudaBindTexture(0, tuned::grid, data);
  cudaBindTexture(0, coarse::grid, data);
  solver::step<<<1, 1>>>(data);
}
