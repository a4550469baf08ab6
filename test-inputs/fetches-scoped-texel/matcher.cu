#include "matcher.h"

typedef int Label;

// Out of sight at every fetch, so it changes no spelling.
namespace plot {
typedef float2 Point;
}

namespace scan {
texture<Point> points;
texture<Label> labels;

__device__ float Matcher::distance(int i) const { return tex1Dfetch(points, i).x; }
}

template <class Label> __global__ void match(scan::Matcher matcher, Label *out) {
  *out = matcher.distance(tex1Dfetch(scan::labels, 0)) + tex1Dfetch(scan::points, 0).y;
}

void run(float *data) {
  cudaBindTexture(0, scan::points, data, 16);
  cudaBindTexture(0, scan::labels, data, 16);
  match<<<1, 1>>>(scan::Matcher(), data);
}
