// Classes and namespaces that a flag chooses among take the same handles.
// Namesakes that nothing can swap do not.
// RUN: %check-migration --also-flags -DCACHED | not grep -E 'warning:|note:'

#include "tex2obj.h"
#include <type_traits>

static tex2obj::Texture<float> table;
static tex2obj::Texture<float> weights;

struct ThroughTexture {
  static __device__ float at(const float *, int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }
};
struct Direct {
  static __device__ float at(const float *data, int i, cudaTextureObject_t) { return data[i]; }
};
struct Unrelated {
  static __device__ float at(const float *, int i) { return i; }
};

namespace cached {
__device__ float weight(int i, cudaTextureObject_t weights) { return tex1Dfetch<float>(weights, i); }
}
namespace computed {
__device__ float weight(int i, cudaTextureObject_t) { return i; }
}

struct Lookup {
  __device__ float operator()(int i, cudaTextureObject_t, cudaTextureObject_t weights) const { return tex1Dfetch<float>(weights, i); }
};
struct Ramp {
  __device__ float operator()(int i, cudaTextureObject_t table, cudaTextureObject_t) const { return tex1Dfetch<float>(table, i); }
};

#ifdef CACHED
typedef ThroughTexture Reader;
namespace chosen = cached;
const bool looksUp = true;
#else
typedef Direct Reader;
namespace chosen = computed;
const bool looksUp = false;
#endif

template <class Curve> __global__ void copy(float *data, cudaTextureObject_t table,
                                            cudaTextureObject_t weights) {
  *data = Reader::at(data, 0, table) + chosen::weight(0, weights) + Curve()(0, table, weights) + Unrelated::at(data, 0);
}

void run(float *data) {
  table.bind(0, data);
  weights.bind(0, data);
  copy<std::conditional<looksUp, Lookup, Ramp>::type><<<1, 1>>>(data, table.object(),
      weights.object());
}
