// Only what resolves to CUDA's own declaration is rewritten.
// RUN: %check-migration --fix-removed-apis | not grep -E 'warning:|note:'

#include "tex2obj_properties.h"
#include <vector>

#define BOTH __host__ __device__
#define KILOHERTZ(p) (tex2obj::deviceAttribute(p, cudaDevAttrClockRate))

struct Byte {
  BOTH static int saturate(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }
  __device__ static int doubled(int v) { return saturate(2 * v); }
};

namespace colour {
__device__ float saturate(float v) { return 2 * v; }
__device__ float vivid(float v) { return saturate(v) + ::__saturatef(v); }
} // namespace colour

__device__ float2 saturate(float2 v) { return {__saturatef(v.x), __saturatef(v.y)}; }
template <class T> __device__ T limited(T v) { return saturate(v); }
__global__ void limit(float2 *v) { *v = limited(*v); }

struct Board {
  int clockRate;
  const cudaDeviceProp &properties() const;
};

int speeds(const Board &board, std::vector<cudaDeviceProp> &all) {
  auto &first = all[0];
  return board.clockRate + tex2obj::deviceAttribute(board.properties(), cudaDevAttrClockRate) + KILOHERTZ(first);
}
