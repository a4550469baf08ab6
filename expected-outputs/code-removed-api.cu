// Without --fix-removed-apis, each use is reported and left.
// RUN: %check-migration --expect removed-api:4 --no-compile | FileCheck %s

void finish() {
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaThreadSynchronize' was removed [removed-api]
  cudaThreadSynchronize();
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaThreadSynchronize' was removed [removed-api]
  cudaThreadSynchronize();
  // CHECK: :[[@LINE+1]]:3: warning: 'cudaThreadExit' was removed [removed-api]
  cudaThreadExit();
}

// CHECK: :[[@LINE+1]]:65: warning: 'clockRate' was removed [removed-api]
int speed(const cudaDeviceProp &properties) { return properties.clockRate; }
