// Each texture but the last is used after a reset that found it bound.
// RUN: %check-migration --expect header-kept:4 --style=inline | FileCheck %s
#include <cstdlib>

#define cuda(call) cuda##call

texture<float> pasted;
texture<float> called;
texture<float> branch;
texture<float> handler;
texture<float> released;

float *memory;

// CHECK-DAG: :[[@LINE+1]]:{{.*}} 'called' keeps the support header: it may be used again after this reset
void restart() { cudaDeviceReset(); }
void cleanUp() { cudaUnbindTexture(handler); }

int main() {
  for (int round = 0; round < 2; ++round) {
    cudaBindTexture(0, pasted, memory, 4);
    cudaBindTexture(0, released, memory, 4);
    cudaUnbindTexture(released);
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'pasted' keeps the support header: it may be used again
    cuda(DeviceReset());
  }
  cudaBindTexture(0, called, memory, 4);
  restart();
  cudaUnbindTexture(called);

  cudaBindTexture(0, branch, memory, 4);
#ifdef RESTART
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'branch' keeps the support header: it may be used again
  cudaDeviceReset();
#endif
  cudaUnbindTexture(branch);

  atexit(cleanUp);
  cudaBindTexture(0, handler, memory, 4);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} 'handler' keeps the support header: it may be used again
  cudaDeviceReset();
}
// CHECK: 1 of them without the support header
