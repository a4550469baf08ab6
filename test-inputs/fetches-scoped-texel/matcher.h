#pragma once

namespace scan {
typedef float4 Point;
struct Matcher {
  __device__ float distance(int i) const;
};
}
