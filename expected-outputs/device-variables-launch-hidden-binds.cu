// Arguments may bind through a default, a function pointer or a constructor.
// RUN: %check-migration --expect device-variable:3 | FileCheck %s
// CHECK: 3 by device-side variable

#include "tex2obj.h"
static tex2obj::Texture<float> first, second, third;
static __device__ cudaTextureObject_t first_object;
static const tex2obj::Publisher first_publisher(first, first_object);
static __device__ cudaTextureObject_t second_object;
static const tex2obj::Publisher second_publisher(second, second_object);
static __device__ cudaTextureObject_t third_object;
static const tex2obj::Publisher third_publisher(third, third_object);
extern float *memory;

int bindFirst() { return first.bind(0, memory); }
int bindSecond() { return second.bind(0, memory); }
struct Bound {
  Bound() : status(third.bind(0, memory)) {}
  int status;
};

__global__ void defaulted(float *out, int i = bindFirst()) { *out = tex1Dfetch<float>(first_object, i); }
__global__ void indirect(float *out, int i) { *out = tex1Dfetch<float>(second_object, i); }
__global__ void constructed(float *out, int i) { *out = tex1Dfetch<float>(third_object, i); }

int (*prepare)() = bindSecond;

void run(float *out) {
  defaulted<<<1, 1>>>(out);
  indirect<<<1, 1>>>(out, prepare());
  constructed<<<1, 1>>>(out, Bound().status);
}
