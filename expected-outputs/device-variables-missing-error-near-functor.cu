// An error can hide a call of operator() only where such an object is at hand.
// RUN: %check-migration --expect device-variable,missing-header --no-compile-input --no-compile | FileCheck %s --implicit-check-not=note:

#include "tex2obj.h"
#include "absent.h"

static tex2obj::Texture<int> counts, limits, offsets;
static __device__ cudaTextureObject_t limits_object;
static const tex2obj::Publisher limits_publisher(limits, limits_object);
static __device__ cudaTextureObject_t offsets_object;
static const tex2obj::Publisher offsets_publisher(offsets, offsets_object);

struct Count {
  __device__ int operator()(int i, cudaTextureObject_t counts) const { return tex1Dfetch<int>(counts, i); }
};
struct Limit {
  __device__ int operator()(int i) const { return tex1Dfetch<int>(limits_object, i) + tex1Dfetch<int>(offsets_object, i); }
};
struct Settings {
  Limit limit;
};

__device__ int unrelated(int *scratch) { return absent::first(scratch); }

// CHECK: :[[@LINE+1]]:{{.*}} note: 'limits', 'offsets' go by device-side variables: an error here could hide a call of it: use of undeclared identifier 'absent'
__device__ int clamp(Settings settings) { return absent::least(settings.limit(0)); }

__global__ void run(Count count, Settings settings, int *out, cudaTextureObject_t counts) {
  *out = count(unrelated(out), counts) + clamp(settings) + settings.limit(1);
}

void launch(int *data) {
  counts.bind(0, data, 4);
  limits.bind(0, data, 4);
  offsets.bind(0, data, 4);
  run<<<1, 1>>>(Count(), Settings(), data, counts.object());
}
