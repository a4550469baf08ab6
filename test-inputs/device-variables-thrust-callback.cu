// A functor would hold a stale handle where a callback may bind after its making.
// RUN: %check-migration --expect device-variable:2 | FileCheck %s
// CHECK: 1 by member or capture
// CHECK: 2 by device-side variable
#include <algorithm>
#include <cstdio>
#include <functional>
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

texture<float> loaded, visited, steady;

struct ReadLoaded {
  __device__ float operator()(int i) const { return tex1Dfetch(loaded, i); }
};
struct ReadVisited {
  __device__ float operator()(int i) const { return tex1Dfetch(visited, i); }
};
struct ReadSteady {
  __device__ float operator()(int i) const { return tex1Dfetch(steady, i); }
};

void load(float *frame) { cudaBindTexture(0, loaded, frame); }
void visit(float *frame) { cudaBindTexture(0, visited, frame); }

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
  cudaBindTexture(0, steady, out);
  ReadSteady read;
  printf("%d\n", std::min(count, 8));
  thrust::tabulate(thrust::device, out, out + 8, read);
}
