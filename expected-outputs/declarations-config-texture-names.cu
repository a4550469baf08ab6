// Edits spell a name that a macro makes as the source does.
// RUN: %check-migration --expect device-variable --also-flags -DSUFFIX=x --also-flags -DTABLE=other | FileCheck %s
// CHECK-NOT: {{warning|note}}:
// CHECK: note: 'erased_SUFFIX' goes by a device-side variable
// CHECK-NOT: {{warning|note}}:

#include "tex2obj.h"
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define RAMP JOIN(ramp_, SUFFIX)
#define ERASED JOIN(erased_, SUFFIX)
#define DECLARE(suffix) static tex2obj::Texture<float> JOIN(curve_, suffix)
#ifndef TABLE
#define TABLE table
#endif

static tex2obj::Texture<float> RAMP;
static tex2obj::Texture<float> TABLE;
static tex2obj::Texture<float> ERASED;
static __device__ cudaTextureObject_t TEX2OBJ_PASTE(ERASED, _object);
static const tex2obj::Publisher TEX2OBJ_PASTE(ERASED, _publisher)(ERASED, TEX2OBJ_PASTE(ERASED, _object));
DECLARE(SUFFIX);

__device__ float level(int i, cudaTextureObject_t RAMP, cudaTextureObject_t TABLE) { return tex1Dfetch<float>(RAMP, i) + tex1Dfetch<float>(TABLE, i); }
__global__ void pick(float *out, cudaTextureObject_t RAMP, cudaTextureObject_t TABLE, cudaTextureObject_t JOIN(curve_, SUFFIX)) { *out = level(0, RAMP, TABLE) + tex1Dfetch<float>(JOIN(curve_, SUFFIX), 0); }
__global__ void untyped(float *out) { *out = tex1Dfetch<float>(TEX2OBJ_PASTE(ERASED, _object), 0); }

const void *run(float *data) {
  RAMP.bind(0, data);
  TABLE.bind(0, data);
  ERASED.bind(0, data);
  JOIN(curve_, SUFFIX).bind(0, data);
  pick<<<1, 1>>>(data, RAMP.object(), TABLE.object(), JOIN(curve_, SUFFIX).object());
  return (const void *)untyped;
}
