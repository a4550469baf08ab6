// Classes and namespaces that a flag chooses among take the same handles.
// Namesakes that nothing can swap do not.
// RUN: %check-migration --also-flags -DCACHED | not grep -E 'warning:|note:'

#include <type_traits>

texture<float> table;
texture<float> weights;

struct ThroughTexture {
  static __device__ float at(const float *, int i) { return tex1Dfetch(table, i); }
};
struct Direct {
  static __device__ float at(const float *data, int i) { return data[i]; }
};
struct Unrelated {
  static __device__ float at(const float *, int i) { return i; }
};

namespace cached {
__device__ float weight(int i) { return tex1Dfetch(weights, i); }
}
namespace computed {
__device__ float weight(int i) { return i; }
}

struct Lookup {
  __device__ float operator()(int i) const { return tex1Dfetch(weights, i); }
};
struct Ramp {
  __device__ float operator()(int i) const { return tex1Dfetch(table, i); }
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

template <class Curve> __global__ void copy(float *data) {
  *data = Reader::at(data, 0) + chosen::weight(0) + Curve()(0) + Unrelated::at(data, 0);
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  cudaBindTexture(0, weights, data);
  copy<std::conditional<looksUp, Lookup, Ramp>::type><<<1, 1>>>(data);
}
