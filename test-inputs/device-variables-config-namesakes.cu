// An alias under #if picks between two references, in a branch that names neither.
// RUN: %check-migration --expect device-variable --also-flags -DFINE | FileCheck %s
// CHECK: note: 'cells' goes by a device-side variable: other flags could make this name mean another reference
// CHECK: 2 by parameter

namespace fine {
texture<float> cells;
texture<float> edges;
__global__ void own(float *out) { *out = tex1Dfetch(edges, 0); }
}
namespace coarse {
texture<int> cells;
texture<int> edges;
}
#ifdef FINE
namespace grid = fine;
#else
namespace grid = coarse;
#endif

__global__ void chosen(float *out) { *out = tex1Dfetch(grid::cells, 0) + tex1Dfetch(coarse::edges, 0); }

void run(float *data) {
  cudaBindTexture(0, grid::cells, data);
  cudaBindTexture(0, fine::edges, data);
  cudaBindTexture(0, coarse::edges, data);
  chosen<<<1, 1>>>(data);
  fine::own<<<1, 1>>>(data);
}
