// Arguments may bind through a default, a function pointer or a constructor.
// RUN: %check-migration --expect device-variable:3 | FileCheck %s
// CHECK: 3 by device-side variable

texture<float> first, second, third;
extern float *memory;

int bindFirst() { return cudaBindTexture(0, first, memory); }
int bindSecond() { return cudaBindTexture(0, second, memory); }
struct Bound {
  Bound() : status(cudaBindTexture(0, third, memory)) {}
  int status;
};

__global__ void defaulted(float *out, int i = bindFirst()) { *out = tex1Dfetch(first, i); }
__global__ void indirect(float *out, int i) { *out = tex1Dfetch(second, i); }
__global__ void constructed(float *out, int i) { *out = tex1Dfetch(third, i); }

int (*prepare)() = bindSecond;

void run(float *out) {
  defaulted<<<1, 1>>>(out);
  indirect<<<1, 1>>>(out, prepare());
  constructed<<<1, 1>>>(out, Bound().status);
}
