// An extern texture under relocatable device code, read across files by virtual
// functions, and by kernels that are launched from the device, recursively.
#include "expect.h"
#include "shared.cuh"

struct Source {
  __device__ virtual float at(int i) const = 0;
};
struct Table : Source {
  __device__ float at(int i) const override { return lookUp(i); }
};
struct Index : Source {
  __device__ float at(int i) const override { return i; }
};

__global__ void choose(float *out, bool fromTable) {
  Table first;
  Index second;
  const Source *source = fromTable ? (Source *)&first : &second;
  out[threadIdx.x] = source->at(threadIdx.x) + tex1Dfetch(table, 0);
}

__device__ void spawn(float *out) { child<<<1, N>>>(out, 3); }
__global__ void parent(float *out) { spawn(out); }

int main() {
  float *out = ramp(0);
  load(10);
  choose<<<1, N>>>(out, true);
  expect("virtual table", out, 20, 1);
  choose<<<1, N>>>(out, false);
  expect("virtual index", out, 10, 1);
#if CUDART_VERSION >= 12000 // references read zeros in a kernel's children
  parent<<<1, 1>>>(out);
  expect("three generations", out, 30, 3, false);
  CHECK(cudaBindTexture(0, table, ramp(100)));
  child<<<1, N>>>(out, 2);
  expect("two generations", out, 200, 2, false);
#endif
}
