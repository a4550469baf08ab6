// An #if chooses the kernel or the lambda, and the text after it serves both.
// RUN: %check-migration --expect device-variable --also-flags -DPLAIN | FileCheck %s
// CHECK-NOT: {{warning|note}}:
// CHECK: note: 'curve' goes by a device-side variable: an #if chooses the lambda that is called here
// CHECK-NOT: {{warning|note}}:

#include "tex2obj.h"
static tex2obj::Texture<float> table;
static tex2obj::Texture<float> curve;
static __device__ cudaTextureObject_t curve_object;
static const tex2obj::Publisher curve_publisher(curve, curve_object);

__global__ void fetch(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
__global__ void load(float *out, cudaTextureObject_t) { *out = out[1]; }
__global__ void fetchAt(float *out, int i, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, i); }
__global__ void loadAt(float *out, int i, cudaTextureObject_t) { *out = out[i]; }

__global__ void shape(double *out) {
#ifdef PLAIN
  auto at = [](int i) { return i; };
#else
  auto at = [](int i) { return tex1Dfetch<float>(curve_object, i); };
#endif
  *out = at(0);
}

void run(float *data) {
  table.bind(0, data);
  curve.bind(0, data);
#ifdef PLAIN
  auto kernel = load;
#else
  auto kernel = fetch;
#endif
  kernel<<<1, 1>>>(data, table.object());
#ifdef PLAIN
  loadAt
#else
  fetchAt
#endif
      <<<1, 1>>>(data, 1, table.object());
  shape<<<1, 1>>>(0);
}
