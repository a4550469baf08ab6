// Edits spell a name that a macro makes as the source does.
// RUN: %check-migration --expect device-variable --also-flags -DSUFFIX=x --also-flags -DTABLE=other | FileCheck %s
// CHECK-NOT: {{warning|note}}:
// CHECK: note: 'erased_SUFFIX' goes by a device-side variable
// CHECK-NOT: {{warning|note}}:

#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define RAMP JOIN(ramp_, SUFFIX)
#define ERASED JOIN(erased_, SUFFIX)
#define DECLARE(suffix) texture<float> JOIN(curve_, suffix)
#ifndef TABLE
#define TABLE table
#endif

texture<float> RAMP;
texture<float> TABLE;
texture<float> ERASED;
DECLARE(SUFFIX);

__device__ float level(int i) { return tex1Dfetch(RAMP, i) + tex1Dfetch(TABLE, i); }
__global__ void pick(float *out) { *out = level(0) + tex1Dfetch(JOIN(curve_, SUFFIX), 0); }
__global__ void untyped(float *out) { *out = tex1Dfetch(ERASED, 0); }

const void *run(float *data) {
  cudaBindTexture(0, RAMP, data);
  cudaBindTexture(0, TABLE, data);
  cudaBindTexture(0, ERASED, data);
  cudaBindTexture(0, JOIN(curve_, SUFFIX), data);
  pick<<<1, 1>>>(data);
  return (const void *)untyped;
}
