// A functor would hold a stale handle where a callback may bind after its making.
// RUN: %check-migration --expect device-variable:2 | FileCheck %s
// CHECK: 1 by member or capture
// CHECK: 2 by device-side variable
#include "tex2obj.h"
#include <algorithm>
#include <cstdio>
#include <functional>
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

static tex2obj::Texture<float> loaded, visited, steady;
static __device__ cudaTextureObject_t loaded_object;
static const tex2obj::Publisher loaded_publisher(loaded, loaded_object);
static __device__ cudaTextureObject_t visited_object;
static const tex2obj::Publisher visited_publisher(visited, visited_object);

struct ReadLoaded {
  __device__ float operator()(int i) const { return tex1Dfetch<float>(loaded_object, i); }
};
struct ReadVisited {
  __device__ float operator()(int i) const { return tex1Dfetch<float>(visited_object, i); }
};
struct ReadSteady {
  __device__ float operator()(int i) const { return tex1Dfetch<float>(steady, i); }
  cudaTextureObject_t steady = ::steady.object();
};

void load(float *frame) { loaded.bind(0, frame); }
void visit(float *frame) { visited.bind(0, frame); }

void sweep(const std::function<void(float *)> &next, float *out) {
  ReadLoaded read;
  next(out);
  thrust::tabulate(thrust::device, out, out + 8, read);
}

void visitAll(float **frames, float *out) {
  ReadVisited read;
  std::for_each(frames, frames + 2, visit);
  thrust::tabulate(thrust::device, out, out + 8, read);
}

void report(float *out, int count) {
  steady.bind(0, out);
  ReadSteady read;
  printf("%d\n", std::min(count, 8));
  thrust::tabulate(thrust::device, out, out + 8, read);
}
