// An error can hide a call of operator() only where such an object is at hand.
// RUN: %check-migration --expect device-variable,missing-header --no-compile-input --no-compile | FileCheck %s --implicit-check-not=note:

#include "absent.h"

texture<int> counts, limits, offsets;

struct Count {
  __device__ int operator()(int i) const { return tex1Dfetch(counts, i); }
};
struct Limit {
  __device__ int operator()(int i) const { return tex1Dfetch(limits, i) + tex1Dfetch(offsets, i); }
};
struct Settings {
  Limit limit;
};

__device__ int unrelated(int *scratch) { return absent::first(scratch); }

// CHECK: :[[@LINE+1]]:{{.*}} note: 'limits', 'offsets' go by device-side variables: an error here could hide a call of it: use of undeclared identifier 'absent'
__device__ int clamp(Settings settings) { return absent::least(settings.limit(0)); }

__global__ void run(Count count, Settings settings, int *out) {
  *out = count(unrelated(out)) + clamp(settings) + settings.limit(1);
}

void launch(int *data) {
  cudaBindTexture(0, counts, data, 4);
  cudaBindTexture(0, limits, data, 4);
  cudaBindTexture(0, offsets, data, 4);
  run<<<1, 1>>>(Count(), Settings(), data);
}
