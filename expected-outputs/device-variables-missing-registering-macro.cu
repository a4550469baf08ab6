// The absent header's macros may keep these kernels' addresses. Clang reads them as declarations.
// RUN: %check-migration --no-compile-input --no-compile --expect missing-header,device-variable:3 | FileCheck %s

#include "tex2obj.h"
#include "registry.h"

static tex2obj::Texture<float> a;
static __device__ cudaTextureObject_t a_object;
static const tex2obj::Publisher a_publisher(a, a_object);
static tex2obj::Texture<float> b;
static __device__ cudaTextureObject_t b_object;
static const tex2obj::Publisher b_publisher(b, b_object);
static tex2obj::Texture<float> c;
static __device__ cudaTextureObject_t c_object;
static const tex2obj::Publisher c_publisher(c, c_object);

__global__ void alone(float *out) { *out = tex1Dfetch<float>(a_object, 0); }
__global__ void second(float *out) { *out = tex1Dfetch<float>(b_object, 0); }
__global__ void relax_kernel(float *out) { *out = tex1Dfetch<float>(c_object, 0); }

// CHECK: :[[@LINE+1]]:{{.*}} note: 'a' goes by a device-side variable
REGISTER(alone);
// CHECK: :[[@LINE+1]]:{{.*}} note: 'b' goes by a device-side variable
DEFINE_LAUNCHER(launchSecond, second)

void run(float *data) {
  a.bind(0, data);
  b.bind(0, data);
  alone<<<1, 1>>>(data);
  second<<<1, 1>>>(data);
  c.bind(0, data);
  relax_kernel<<<1, 1>>>(data);
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'c' goes by a device-side variable: an unknown macro may paste its name
  LAUNCH_COOPERATIVE(relax, 1, 32, data);
}
