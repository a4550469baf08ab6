#include "tex2obj.h"
#include "matcher.h"

typedef int Label;

// Out of sight at every fetch, so it changes no spelling.
namespace plot {
typedef float2 Point;
}

namespace scan {
static tex2obj::Texture<Point> points;
static tex2obj::Texture<Label> labels;

__device__ float Matcher::distance(int i, cudaTextureObject_t points) const { return tex1Dfetch<Point>(points, i).x; }
}

template <class Label> __global__ void match(scan::Matcher matcher, Label *out, cudaTextureObject_t points,
                                             cudaTextureObject_t labels) {
  *out = matcher.distance(tex1Dfetch<::Label>(labels, 0), points) + tex1Dfetch<scan::Point>(points, 0).y;
}

void run(float *data) {
  scan::points.bind(0, data, 16);
  scan::labels.bind(0, data, 16);
  match<<<1, 1>>>(scan::Matcher(), data, scan::points.object(), scan::labels.object());
}
