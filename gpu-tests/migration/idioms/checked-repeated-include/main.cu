// One file included three times under different macros, with a texture that
// only one inclusion reads, a default argument, and a kernel that uses two.
#include "expect.h"

texture<float, 1> bias;

#define ELEMENT float
#define NAME(stem) stem##Float
#define BIASED 0
#include "body.inc"

#define ELEMENT int
#define NAME(stem) stem##Int
#define BIASED 1
#include "body.inc"

#define ELEMENT unsigned char
#define NAME(stem) stem##Byte
#define BIASED 0
#include "body.inc"

__global__ void both(float *out) {
  out[threadIdx.x] = atFloat(threadIdx.x) + atByte(threadIdx.x, 2);
}

int main() {
  float *out = ramp(0);
  CHECK(cudaBindTexture(0, bias, ramp(1000)));
  runFloat(10, out);
  expect("float", out, 30, 3);
  runInt(20, out);
  expect("int", out, 2060, 5);
  runByte(200, out);
  expect("byte", out, 600, 3);
  both<<<1, N>>>(out);
  expect("both", out, 410, 3);
}
