// The absent header's macros launch these kernels.
// RUN: %check-migration --expect device-variable:4,missing-header --no-compile-input --no-compile | FileCheck %s

#include "tex2obj.h"
#include "launch.h"

static tex2obj::Texture<float> a;
static __device__ cudaTextureObject_t a_object;
static const tex2obj::Publisher a_publisher(a, a_object);
static tex2obj::Texture<float> b;
static __device__ cudaTextureObject_t b_object;
static const tex2obj::Publisher b_publisher(b, b_object);
static tex2obj::Texture<float> c;
static __device__ cudaTextureObject_t c_object;
static const tex2obj::Publisher c_publisher(c, c_object);
static tex2obj::Texture<float> d;
static __device__ cudaTextureObject_t d_object;
static const tex2obj::Publisher d_publisher(d, d_object);

__global__ void bracketed(float *out) { *out = tex1Dfetch<float>(a_object, 0); }
__global__ void handed(float *out) { *out = tex1Dfetch<float>(b_object, 0); }
__global__ void spread(float *out, int at) { *out = tex1Dfetch<float>(c_object, at); }

void run(float *data) {
  a.bind(0, data);
  b.bind(0, data);
  c.bind(0, data);
  d.bind(0, data);
  bracketed<<<1, 1>>>(data);
  handed<<<1, 1>>>(data);
  spread<<<1, 1>>>(data, 0);
  // CHECK: :[[@LINE+1]]:3: note: 'a' goes by a device-side variable: it is named in a statement that does not parse
  bracketed GRID(1, 32)(data);
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'b' goes by a device-side variable
  LAUNCH(handed, 1, 32, data);
  // CHECK: :[[@LINE+1]]:3: note: 'c' goes by a device-side variable: this call does not parse
  spread<<<1, 1>>>(BOTH_ARGUMENTS);
  // CHECK: :[[@LINE+1]]:3: note: 'd' goes by a device-side variable: the prototype that this call relies on
  later<<<1, 1>>>(data);
}

__global__ void later(float *out) { *out = tex1Dfetch<float>(d_object, 0); }
