// The lines of an inline bind go before its statement, so each macro around it must run it first.
// RUN: %check-migration --expect header-kept:3 --style=inline --also-flags -DNDEBUG | FileCheck %s

#include <assert.h>
#include <stdlib.h>

#define CHECKED(call) do { cudaError_t status; status = call; if (status) abort(); } while (0)
#define SAFELY CHECKED
#define STEP(call) do { float *old = front; front = back; back = old; call; } while (0)
#ifdef NDEBUG
#define DEBUG_ONLY(call)
#else
#define DEBUG_ONLY(call) SAFELY(call)
#endif

texture<float> checked;
texture<float> swapped;
texture<float> skipped;
texture<float> asserted;

int main() {
  float *front, *back;
  cudaMalloc(&front, 8);
  cudaMalloc(&back, 8);
  SAFELY(cudaBindTexture(0, checked, front, 8));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'swapped' keeps the support header: a macro around this call may skip it, or do something first
  STEP(cudaBindTexture(0, swapped, front, 8));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'skipped' keeps the support header: a macro
  DEBUG_ONLY(cudaBindTexture(0, skipped, front, 8));
  // CHECK: :[[@LINE+1]]:{{.*}} note: 'asserted' keeps the support header: a macro
  assert(cudaUnbindTexture(asserted) == cudaSuccess);
}
